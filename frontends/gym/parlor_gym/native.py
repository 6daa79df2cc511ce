"""The C library, as native/games.h describes it."""

import ctypes
from ctypes import POINTER, c_bool, c_int32, c_int64, c_uint8, c_uint64, c_void_p
from importlib.util import find_spec

import numpy as np

BLOCK = 32
MOST_CELLS = 64
MOVES_A_WORD = 32

EPISODE = np.dtype([("seed", "u8"), ("moves", "u8"), ("steps", "u8")])

ARRAYS = ("actions", "boards", "masks", "rewards", "scores", "terminated", "truncated", "spawns",
          "slots", "episodes", "openings", "moves")


class RulesStruct(ctypes.Structure):
    _fields_ = [("size", c_int32), ("twos", c_bool), ("portably", c_bool),
                ("opening", c_uint8 * MOST_CELLS)]


class GamesStruct(ctypes.Structure):
    _fields_ = [("rules", RulesStruct), ("count", c_uint64), ("room", c_uint64),
                ("most_steps", c_uint64), *[(name, c_void_p) for name in ARRAYS]]


class PlayoutsStruct(ctypes.Structure):
    _fields_ = [("count", c_uint64), ("seed", c_uint64), ("scores", c_void_p), ("moves", c_void_p),
                ("boards", c_void_p)]


def _load() -> ctypes.CDLL:
    found = find_spec("parlor_gym.libgames")
    if found is None:
        raise ImportError("parlor_gym has not been built here; run `pip install ./frontends/gym` "
                          "and import it from another folder than frontends/gym")
    loaded = ctypes.CDLL(found.origin)
    loaded.games_deal.argtypes = [POINTER(GamesStruct), c_void_p, c_void_p, ctypes.c_char_p]
    loaded.games_deal.restype = None
    loaded.games_step.argtypes = [POINTER(GamesStruct), c_bool]
    loaded.games_step.restype = c_int64
    loaded.games_next_seed.argtypes = [c_uint64]
    loaded.games_next_seed.restype = c_uint64
    loaded.games_play_out.argtypes = [POINTER(RulesStruct), POINTER(PlayoutsStruct)]
    loaded.games_play_out.restype = None
    return loaded


library = _load()
