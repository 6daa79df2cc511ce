"""The arrays of many games, which the C library changes in place."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from parlor_gym.native import ARRAYS, BLOCK, EPISODE, MOST_CELLS, MOVES_A_WORD, GamesStruct, library
from parlor_gym.rules import Rules

ENDLESS = 2**64 - 1


class Games:
    """Only the first `count` of each array are games."""

    def __init__(self, count: int, rules: Rules, most_steps: int = ENDLESS) -> None:
        self.count, self.rules, self.most_steps = count, rules, most_steps
        room = -(-count // BLOCK) * BLOCK
        self.actions = np.zeros(room, np.int64)
        self.boards = np.zeros((room, rules.size, rules.size), np.uint8)
        self.masks = np.zeros((room, 4), np.int8)
        self.rewards = np.zeros(room, np.float64)
        self.scores = np.zeros(room, np.int64)
        self.terminated = np.zeros(room, np.bool_)
        self.truncated = np.zeros(room, np.bool_)
        self.spawns = np.zeros(room, np.uint8)
        self.slots = np.zeros(room, np.uint8)
        self.episodes = np.zeros((2, room), EPISODE)
        self.openings = np.zeros((2, room, MOST_CELLS), np.uint8)
        self.moves: NDArray[np.uint64] = np.zeros((8, 2, room), np.uint64)
        self._point()

    def _point(self) -> None:
        self._struct = GamesStruct(self.rules.as_struct(), self.count, len(self.slots),
                                   self.most_steps,
                                   *[getattr(self, name).ctypes.data for name in ARRAYS])

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_struct"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        for name in ARRAYS:  # an unpickled array may be a view of bytes that must not be written
            setattr(self, name, getattr(self, name).copy())
        self._point()

    def deal(self, seeds: dict[int, int], opening: bytes) -> None:
        """Begins those games anew."""
        chosen, numbers = np.zeros(self.count, np.bool_), np.zeros(self.count, np.uint64)
        chosen[list(seeds)] = True
        numbers[list(seeds)] = np.array(list(seeds.values()), np.uint64)
        library.games_deal(self._struct, chosen.ctypes.data, numbers.ctypes.data, opening)

    def next_seed(self, game: int) -> int:
        return int(library.games_next_seed(int(self.episodes["seed"][self.slots[game], game])))

    def step(self, actions: ArrayLike, shape: tuple[int, ...], renews: bool = False) -> None:
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"an action is a whole number from 0 to 3, not {reprlib.repr(actions)}")
        if given.shape != shape:
            raise ValueError(f"the actions must have the shape {shape}, not {given.shape}")
        self.actions[:self.count] = given
        most_moves = library.games_step(self._struct, renews)
        if most_moves < 0:
            wrong = given[(given < 0) | (given > 3)].flat[0]
            raise ValueError(f"an action is 0, 1, 2 or 3 for left, right, up or down, not {wrong}")
        # A word to spare, so that a Ctrl-C just here leaves the next step its room.
        if most_moves >= (len(self.moves) - 1) * MOVES_A_WORD:
            grown = np.concatenate([self.moves, np.zeros_like(self.moves)])
            self._struct.moves, self.moves = grown.ctypes.data, grown

    def record(self, game: int, earlier: bool) -> tuple[int, Rules, list[int]]:
        """The seed, the rules and the moves of a game's present episode, or of the one before."""
        slot = self.slots[game] ^ earlier
        episode = self.episodes[slot, game]
        words = self.moves[:, slot, game, np.newaxis]
        moves = words >> np.arange(0, 2 * MOVES_A_WORD, 2, np.uint64) & np.uint64(3)
        rules = Rules(self.rules.size, self.rules.name, self.openings[slot, game].tobytes())
        return int(episode["seed"]), rules, [int(move) for move in moves.flat[:episode["moves"]]]
