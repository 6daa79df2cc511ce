"""One game at a time."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from parlor_gym.games import Games
from parlor_gym.logs import Episode
from parlor_gym.rules import Board, Rules, checked_seed

Observation: TypeAlias = NDArray[np.uint8]
Info: TypeAlias = dict[str, Any]

METADATA: Info = {"render_modes": ["ansi"], "render_fps": 5}


def observation_space(rules: Rules) -> Box:
    return Box(0, rules.highest, (rules.size, rules.size), np.uint8)


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise ValueError(f"render_mode must be 'ansi' or None, not {mode!r}")
    return mode


def draw(board: Observation) -> str:
    return "".join(" ".join(f"{2**int(cell) if cell else '.':>5}" for cell in row) + "\n"
                   for row in board)


def random_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**64, dtype=np.uint64))


class Env2048(gymnasium.Env[Observation, int | np.integer[Any]]):
    """`board` is a starting position in tiles, and `exponents` one like an observation."""

    metadata = METADATA

    def __init__(self, size: int | None = None, rules: str = "classic", board: Board = None,
                 exponents: Board = None, render_mode: str | None = None) -> None:
        self._games = Games(1, Rules.of(size, rules, board, exponents))
        self._dealt_under: np.random.Generator | None = None
        self.observation_space = observation_space(self._games.rules)
        self.action_space = Discrete(4)
        self.render_mode = checked_render_mode(render_mode)

    def reset(self, *, seed: int | None = None,
              options: Info | None = None) -> tuple[Observation, Info]:
        """Without a seed it deals the game that follows in a seeded run of `parlor`."""
        opening = self._games.rules.opening_for(options)
        seed = None if seed is None else checked_seed(seed)
        super().reset(seed=seed)
        if seed is None:
            follows = self._dealt_under is self.np_random
            seed = self._games.next_seed(0) if follows else random_seed(self.np_random)
        self._dealt_under = self.np_random
        self._games.deal({0: seed}, opening)
        return self._games.boards[0].copy(), self._info()

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        games = self._begun()
        games.step(action, ())
        return (games.boards[0].copy(), float(games.rewards[0]), bool(games.terminated[0]), False,
                self._info())

    def render(self) -> Any:
        return self.render_mode and draw(self._begun().boards[0])

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, where libraries for masked learning look for them."""
        return np.array(self._begun().masks[0], np.bool_)

    def episode(self) -> Episode:
        """The game since the last reset."""
        return Episode(*self._begun().record(0, earlier=False))

    def _begun(self) -> Games:
        if self._dealt_under is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._games

    def _info(self) -> Info:
        return {"action_mask": self._games.masks[0].copy(), "score": int(self._games.scores[0])}
