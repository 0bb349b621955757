from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._cars import RENDER_MODES, Cars, box_of
from ._types import Batch, Flags, Floats, Info, Options, Picture

if TYPE_CHECKING:
    from typing_extensions import Unpack


class WhiskerVectorEnv(Cars, VectorEnv[Floats, Floats, Batch], EzPickle):
    """Many cars in one Node process, stepped by one message. It gives what a `SyncVectorEnv` of `WhiskerEnv`s would."""

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": 10,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Unpack[Options],
    ) -> None:
        EzPickle.__init__(self, num_envs, render_mode, autoreset_mode, **options)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._open(num_envs, render_mode, options)
        self.num_envs = self._count
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": self._steps_a_second, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = box_of(self.observation_names)
        self.single_action_space = box_of(self.action_names)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._ended: set[int] = set()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """Car i gets `seed + i`, or its place in a list. `options["reset_mask"]` picks the cars to start again."""
        count = self.num_envs
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + count)
        seeds = [None] * count if seed is None else seed
        mask = np.asarray((options or {}).get("reset_mask", [True] * count))
        if len(seeds) != count:
            raise ValueError(f"A list of seeds must have one for each of the {count} cars, not {len(seeds)}.")
        if mask.shape != (count,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {count} booleans, not {mask.dtype} of shape {mask.shape}.")
        chosen = {car: seeds[car] for car in range(count) if mask[car]}
        observations = self._reset(chosen)
        self._ended -= chosen.keys()
        return observations, {}

    def step(self, actions: Floats) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        if self._ended and self.autoreset_mode == AutoresetMode.DISABLED:
            raise ResetNeeded(f"The episodes of cars {sorted(self._ended)} have ended. Reset them with reset_mask.")
        shape = (self.num_envs, len(self.action_names))
        observations, rewards, terminated, truncated, episodes = self._step(actions, shape)
        self._ended = set(episodes)
        if episodes and self.autoreset_mode == AutoresetMode.SAME_STEP:
            episodes = {car: {"final_obs": observations[car], "final_info": info} for car, info in episodes.items()}
            observations = self._reset(dict.fromkeys(episodes))
        infos: Info = {}
        for car, info in episodes.items():
            infos = self._add_info(infos, info, car)
        return observations, rewards, terminated, truncated, infos

    def render(self) -> tuple[Picture, ...] | None:  # type: ignore[override]
        """Each car from above, nose up, with its rays."""
        return tuple(self._draw(car) for car in range(self.num_envs)) if self.render_mode else None

    def close_extras(self, **kwargs: object) -> None:
        # Gymnasium closes an environment as it is collected, even one that was never opened.
        if hasattr(self, "_pipe"):
            self._pipe.close()
