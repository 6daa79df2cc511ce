"""Whole games of random moves, played in C: for a baseline, or to judge a position."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlor_gym.native import PlayoutsStruct, library
from parlor_gym.rules import Board, Rules, checked_seed, whole_number


class Playouts(NamedTuple):
    scores: NDArray[np.int64]
    moves: NDArray[np.int64]
    boards: NDArray[np.uint8]  # as they ended


def play_out(games: int, seed: int, size: int | None = None, rules: str = "classic",
             board: Board = None, exponents: Board = None) -> Playouts:
    """Game i has the tiles of `seed` + i."""
    games, chosen = whole_number("games", games, 0, 2**32), Rules.of(size, rules, board, exponents)
    result = Playouts(np.zeros(games, np.int64), np.zeros(games, np.int64),
                      np.zeros((games, chosen.size, chosen.size), np.uint8))
    library.games_play_out(chosen.as_struct(), PlayoutsStruct(
        games, checked_seed(seed), result.scores.ctypes.data, result.moves.ctypes.data,
        result.boards.ctypes.data))
    return result
