"""Gymnasium environments for Whisker. Importing this registers `Whisker-v0`."""

import gymnasium

from ._env import WhiskerEnv
from ._errors import SimulatorError
from ._simulator import simulator_command
from ._vector import WhiskerVectorEnv

__all__ = ["SimulatorError", "WhiskerEnv", "WhiskerVectorEnv", "simulator_command"]

gymnasium.register(
    "Whisker-v0", entry_point="whisker_gym:WhiskerEnv", vector_entry_point="whisker_gym:WhiskerVectorEnv"
)
