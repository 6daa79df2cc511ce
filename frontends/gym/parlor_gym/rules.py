"""A game's options. Everything that reaches the C library has been checked here."""

import os
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from parlor_gym.native import MOST_CELLS, RulesStruct

ACTIONS = ("left", "right", "up", "down")

SIZES = range(3, 9)
HIGHEST_GIVEN = 30
WINNING_EXPONENT = 11

Board: TypeAlias = ArrayLike | str | None


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not least <= int(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return int(value)


def checked_seed(seed: Any) -> int:
    return whole_number("seed", seed, 0, 2**64 - 1)


def _rows_of(name: str, given: Board) -> list[list[int]]:
    try:
        if isinstance(given, str):
            lines = given.strip().replace(",", " ").replace("/", "\n").splitlines()
            given = [[int(word) for word in line.split()] for line in lines]
        cells = np.asarray(given)
    except ValueError as cause:
        raise ValueError(f"{name} must be equally long rows of whole numbers") from cause
    if cells.dtype.kind not in "iu" or cells.shape not in [(size, size) for size in SIZES]:
        raise ValueError(f"{name} must be a square of whole numbers, from 3x3 to 8x8")
    return [[int(cell) for cell in row] for row in cells]


def _exponents_of(board: Board, exponents: Board) -> list[list[int]]:
    if exponents is not None:
        if board is not None:
            raise ValueError("give board or exponents, not both")
        return [[whole_number("an exponent", cell, 0, HIGHEST_GIVEN) for cell in row]
                for row in _rows_of("exponents", exponents)]
    rows = _rows_of("board", board)
    tiles = {0: 0} | {2**exponent: exponent for exponent in range(1, HIGHEST_GIVEN + 1)}
    for number, row in enumerate(rows, 1):
        if wrong := [cell for cell in row if cell not in tiles]:
            raise ValueError(f"board row {number}: {wrong[0]} is not a tile; "
                             "an observation is given as exponents=")
    return [[tiles[cell] for cell in row] for row in rows]


def _check_playable(rows: list[list[int]], rules: str) -> None:
    cells = np.array(rows)
    if not cells.any():
        raise ValueError("the board is empty; leave it out for a new game")
    if rules == "twos" and cells.max() >= WINNING_EXPONENT:
        raise ValueError("under the twos rules, a board with 2048 has already ended")
    if cells.all() and np.diff(cells, axis=0).all() and np.diff(cells, axis=1).all():
        raise ValueError("nothing can move on that board")


@dataclass(frozen=True)
class Rules:
    size: int
    name: str
    opening: bytes  # exponents in reading order; all 0 for two tiles by chance

    @staticmethod
    def of(size: int | None, rules: str, board: Board, exponents: Board) -> "Rules":
        if not isinstance(rules, str) or rules not in ("classic", "twos"):
            raise ValueError(f"rules must be 'classic' or 'twos', not {rules!r}")
        if size is not None:
            size = whole_number("size", size, SIZES[0], SIZES[-1])
        if board is None and exponents is None:
            return Rules(size or 4, rules, bytes(MOST_CELLS))
        rows = _exponents_of(board, exponents)
        if size not in (None, len(rows)):
            raise ValueError(f"the board has {len(rows)} rows, but size is {size}")
        _check_playable(rows, rules)
        return Rules(len(rows), rules, bytes(sum(rows, [])).ljust(MOST_CELLS, b"\0"))

    def opening_for(self, options: dict[str, Any] | None) -> bytes:
        """From the options of a reset."""
        if unknown := sorted(map(str, (options or {}).keys() - {"board", "exponents"})):
            raise ValueError(f"reset has no option {unknown[0]!r}; it takes board or exponents")
        if not options:
            return self.opening
        board, exponents = options.get("board"), options.get("exponents")
        return Rules.of(self.size, self.name, board, exponents).opening

    @property
    def highest(self) -> int:
        """The highest exponent, which play or the merging of given tiles can reach."""
        return max(self.size**2 + 1, HIGHEST_GIVEN + 6)

    def as_struct(self) -> RulesStruct:
        struct = RulesStruct(self.size, self.name == "twos", "PARLOR_GYM_PORTABLE" in os.environ)
        struct.opening[:] = self.opening
        return struct
