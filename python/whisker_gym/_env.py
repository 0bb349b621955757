from __future__ import annotations

from typing import TYPE_CHECKING

import gymnasium
from gymnasium.utils import EzPickle

from ._cars import RENDER_MODES, Cars, box_of
from ._types import Floats, Info, Options, Picture

if TYPE_CHECKING:
    from typing_extensions import Unpack


class WhiskerEnv(Cars, gymnasium.Env[Floats, Floats], EzPickle):
    """One car, in a Node process of its own. The `info` of an episode's last step says how it went."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 10}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        EzPickle.__init__(self, render_mode, **options)
        self._open(1, render_mode, options)
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": self._steps_a_second}
        self.observation_space = box_of(self.observation_names)
        self.action_space = box_of(self.action_names)
        self._has_ended = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._has_ended = False
        return self._reset({0: seed})[0], {}

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, Info]:
        if self._has_ended:
            gymnasium.logger.warn("step was called after the episode's end, so it starts another. Call reset instead.")
        observations, rewards, terminated, truncated, episodes = self._step(action, (len(self.action_names),))
        self._has_ended = bool(episodes)
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), episodes.get(0, {})

    def render(self) -> Picture | None:  # type: ignore[override]
        """The car from above, nose up, with its rays."""
        return self._draw(0) if self.render_mode else None

    def close(self) -> None:
        self._pipe.close()
