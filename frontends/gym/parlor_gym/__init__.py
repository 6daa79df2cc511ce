"""Parlor's 2048 for Gymnasium. Importing this registers `Parlor/2048-v0`."""

import gymnasium

from parlor_gym.env import Env2048
from parlor_gym.logs import Episode
from parlor_gym.playouts import Playouts, play_out
from parlor_gym.rules import ACTIONS
from parlor_gym.vector import VectorEnv2048

__all__ = ["ACTIONS", "Env2048", "Episode", "Playouts", "VectorEnv2048", "play_out"]

gymnasium.register(
    "Parlor/2048-v0",
    entry_point="parlor_gym:Env2048",
    vector_entry_point="parlor_gym:VectorEnv2048",
)
