"""Many games in one call. It gives what a SyncVectorEnv of single games would."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from parlor_gym import env
from parlor_gym.env import Info, Observation
from parlor_gym.games import ENDLESS, Games
from parlor_gym.logs import Episode
from parlor_gym.rules import Board, Rules, checked_seed, whole_number

MOST_GAMES = 2**24


class VectorEnv2048(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Takes the options of a single game, and those that Gymnasium has for vectors."""

    def __init__(self, num_envs: int = 1, size: int | None = None, rules: str = "classic",
                 board: Board = None, exponents: Board = None, render_mode: str | None = None,
                 max_episode_steps: int | None = None,
                 autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MOST_GAMES)
        most_steps = whole_number("max_episode_steps",
                                  ENDLESS if max_episode_steps is None else max_episode_steps,
                                  1, ENDLESS)
        self._games = Games(self.num_envs, Rules.of(size, rules, board, exponents), most_steps)
        self._mode = AutoresetMode(autoreset_mode)
        self._dealt_under: np.random.Generator | None = None
        self._everyone = np.ones(self.num_envs, np.bool_)
        self.metadata = env.METADATA | {"autoreset_mode": self._mode}
        self.render_mode = env.checked_render_mode(render_mode)
        self.single_observation_space = env.observation_space(self._games.rules)
        self.single_action_space = Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | Sequence[int | None] | None = None,
              options: Info | None = None) -> tuple[Observation, Info]:
        """Game i gets `seed` + i, or its own from a list."""
        options = dict(options or {})
        chosen = self._checked_choice(options.pop("reset_mask", self._everyone))
        opening, given = self._games.rules.opening_for(options), self._seeds_from(seed)
        follows = self._dealt_under is self.np_random
        super().reset(seed=given[0])
        seeds = {}
        for game in map(int, np.flatnonzero(chosen)):
            own = given[game]
            if own is None:
                own = self._games.next_seed(game) if follows else env.random_seed(self.np_random)
            seeds[game] = own
        self._dealt_under = self.np_random
        self._games.deal(seeds, opening)
        return self._games.boards[:self.num_envs].copy(), self._info(chosen)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any],
                                                NDArray[Any], Info]:
        games, count = self._begun(), self.num_envs
        if self._mode is AutoresetMode.DISABLED and self._ended().any():
            raise gymnasium.error.ResetNeeded("a game has ended; reset it with reset_mask")
        games.step(actions, (count,), self._mode is AutoresetMode.NEXT_STEP)
        rewards = games.rewards[:count].copy()
        terminated, truncated = games.terminated[:count].copy(), games.truncated[:count].copy()
        final = self._renew_at_once() if self._mode is AutoresetMode.SAME_STEP else {}
        return (games.boards[:count].copy(), rewards, terminated, truncated,
                self._info(self._everyone) | final)

    def render(self) -> Any:
        return self.render_mode and tuple(map(env.draw, self._begun().boards[:self.num_envs]))

    def episode(self, game: int, earlier: bool = False) -> Episode:
        """That game since its last reset, or the one before that."""
        game = whole_number("game", game, 0, self.num_envs - 1)
        games = self._begun()
        if earlier and not games.episodes["steps"][games.slots[game] ^ 1, game]:
            raise ValueError(f"game {game} has no earlier episode")
        return Episode(*games.record(game, bool(earlier)))

    def _begun(self) -> Games:
        if self._dealt_under is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._games

    def _ended(self) -> NDArray[np.bool_]:
        return (self._games.terminated | self._games.truncated)[:self.num_envs]

    def _checked_choice(self, mask: ArrayLike) -> NDArray[np.bool_]:
        chosen = np.asarray(mask)
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        if not chosen.all():
            self._begun()
        return chosen

    def _seeds_from(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Sequence | np.ndarray):
            return [(checked_seed(seed) + game) % 2**64 for game in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"a list of seeds must have {self.num_envs}, not {len(seed)}")
        return [None if own is None else checked_seed(own) for own in seed]

    def _info(self, about: NDArray[np.bool_]) -> Info:
        masks, scores = self._games.masks[:self.num_envs], self._games.scores[:self.num_envs]
        return {"action_mask": masks.copy(), "_action_mask": about.copy(),
                "score": scores.copy(), "_score": about.copy()}

    def _renew_at_once(self) -> Info:
        ended = self._ended()
        if not ended.any():
            return {}
        numbers = [int(game) for game in np.flatnonzero(ended)]
        boards = np.full(self.num_envs, None, object)
        for game in numbers:
            boards[game] = self._games.boards[game].copy()
        final = {"final_obs": boards, "_final_obs": ended,
                 "final_info": self._info(ended), "_final_info": ended.copy()}
        self._games.deal({game: self._games.next_seed(game) for game in numbers},
                         self._games.rules.opening)
        return final
