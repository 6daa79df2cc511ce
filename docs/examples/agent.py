"""Learns 2048 in seconds, by Q-learning with a table for each row, each column and each action."""

import gymnasium
import numpy as np
from numpy.typing import NDArray

import parlor_gym

GAMES, STEPS, RATE = 512, 20_000, 0.02

weights = np.zeros((8 * 16**4, 4), np.float32)


def features(boards: NDArray[np.uint8]) -> NDArray[np.int64]:
    lines = np.concatenate([boards, boards.swapaxes(1, 2)], axis=1).clip(max=15)
    return np.array(lines @ 16 ** np.arange(4) + 16**4 * np.arange(8))


envs = gymnasium.make_vec("Parlor/2048-v0", num_envs=GAMES)
boards, info = envs.reset(seed=1)
ended = np.zeros(GAMES, bool)
seen = features(boards)
values = weights[seen].sum(axis=1)
scores: list[int] = []

for _ in range(STEPS):
    actions = np.where(info["action_mask"], values, -np.inf).argmax(axis=1)
    expected, learns = values[np.arange(GAMES), actions], ~ended  # an ended game is only reset
    boards, rewards, ended, _, info = envs.step(actions)
    before, seen = seen, features(boards)
    values = weights[seen].sum(axis=1)
    errors = rewards + (values * info["action_mask"]).max(axis=1) - expected
    weights[before[learns], actions[learns, None]] += RATE * errors[learns, None]
    scores += info["score"][ended].tolist()

print(f"random play: {parlor_gym.play_out(1000, seed=1).scores.mean():.0f}")
print(f"this agent:  {np.mean(scores[-1000:]):.0f}")
assert isinstance(envs, parlor_gym.VectorEnv2048)
envs.episode(0, earlier=True).save("agent.jsonl")
