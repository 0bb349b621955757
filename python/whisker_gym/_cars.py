"""What both kinds of environment share: some cars in one simulator."""

import operator
import secrets
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, cast

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box
from numpy.typing import ArrayLike, NDArray

from ._pipe import Pipe
from ._simulator import simulator_command
from ._types import FilePath, Flags, Floats, Info, Options, Picture

PROTOCOL = 1
TICKS_A_SECOND = 60
# The simulator's seeds are below this.
SEEDS = 2**53
RENDER_MODES = ["rgb_array"]


class Step(NamedTuple):
    observations: Floats
    rewards: NDArray[np.float64]
    terminated: Flags
    truncated: Flags
    # Those that ended, by car.
    episodes: dict[int, Info]


def box_of(names: Sequence[str]) -> Box:
    return Box(-1.0, 1.0, (len(names),), np.float32)


class Cars:
    # Every option but the tracks, cars and drivers, with its default filled in.
    settings: Mapping[str, Mapping[str, object]]
    # One for each number of an observation, of an action, and for each track that `info["track"]` counts.
    observation_names: list[str]
    action_names: list[str]
    track_names: list[str]

    def _open(self, count: int, render_mode: str | None, options: Options) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be 'rgb_array' or None, not {render_mode!r}.")
        for name, instead in (("cars", "make_vec(num_envs=...)"), ("seed", "reset(seed=...)")):
            if name in options:
                raise ValueError(f"There is no option {name!r}. Use {instead}.")
        self._count = operator.index(count)
        self._started = np.zeros(self._count if count > 0 else 0, np.bool_)
        self._pipe = Pipe([*simulator_command(options.get("simulator")), "pipe"])
        sent = {name: value for name, value in options.items() if name != "simulator" and value is not None}
        try:
            reply, _ = self._pipe.ask({"do": "open", "protocol": PROTOCOL, "options": {**sent, "cars": count}})
            for line in self._pipe.printed().splitlines():
                warnings.warn(line.removeprefix("Warning: "), stacklevel=3)
        except BaseException:
            self._pipe.close()
            raise
        self.settings = cast(Mapping[str, Mapping[str, object]], reply["settings"])
        self.observation_names = cast(list[str], reply["observationNames"])
        self.action_names = cast(list[str], reply["actionNames"])
        self.track_names = cast(list[str], reply["trackNames"])
        self._steps_a_second = TICKS_A_SECOND / cast(int, self.settings["action"]["repeat"])

    def save_replay(self, path: FilePath, car: int = 0, which: Literal["last", "present"] = "last") -> None:
        """Saves a car's last whole episode, or the one under way, for the game or `whisker replay`."""
        Path(path).write_bytes(self._pipe.ask({"do": "replay", "car": car, "which": which})[1])

    def save_bot(
        self,
        path: FilePath,
        layers: Iterable[tuple[object, object]],
        activation: Literal["tanh", "relu"] = "tanh",
    ) -> None:
        """Saves a network as a bot file, which sees and acts in a race as cars do here.

        Each layer is its weights, with a row for each output, and its biases: arrays, tensors or lists.
        """
        policy = {"layers": [{"weights": w, "biases": b} for w, b in layers], "activation": activation}
        Path(path).write_bytes(self._pipe.ask({"do": "bot", "policy": policy})[1])

    def _reset(self, seeds: Mapping[int, int | None]) -> Floats:
        """Starts these cars again. One with no seed goes on to its next episode, or at first to a random one."""

        def seed_of(car: int, seed: int | None) -> int | None:
            if seed is None:
                return None if self._started[car] else secrets.randbelow(SEEDS)
            if seed < 0:
                raise ValueError(f"A seed must be 0 or more, not {seed}.")
            return operator.index(seed) % SEEDS

        _, data = self._pipe.ask({"do": "reset", "cars": [(car, seed_of(car, seed)) for car, seed in seeds.items()]})
        self._started[list(seeds)] = True
        return np.frombuffer(data, np.float32).reshape(self._count, -1)

    def _step(self, actions: ArrayLike, shape: tuple[int, ...]) -> Step:
        """A car whose episode has ended starts its next instead of acting."""
        if not self._started.all():
            raise ResetNeeded("Call reset before step.")
        numbers = np.asarray(actions, np.float32)
        if numbers.shape != shape:
            names = ", ".join(self.action_names)
            raise ValueError(f"step takes an array of shape {shape} ({names} for each car), not {numbers.shape}.")
        reply, data = self._pipe.ask({"do": "step"}, numbers.tobytes())
        count = self._count
        floats = np.frombuffer(data, np.float32, count * (len(self.observation_names) + 1))
        flags = np.frombuffer(data, np.bool_, offset=floats.nbytes)
        episodes = {car: _info_of(episode) for car, episode in cast(list[tuple[int, Info]], reply["episodes"])}
        observations, rewards = floats[:-count].reshape(count, -1), floats[-count:].astype(np.float64)
        return Step(observations, rewards, flags[:count], flags[count:], episodes)

    def _draw(self, car: int) -> Picture:
        reply, data = self._pipe.ask({"do": "draw", "car": car})
        return np.frombuffer(data, np.uint8).reshape(cast(int, reply["size"]), -1, 3)


def _info_of(episode: Info) -> Info:
    # JSON writes 0.0 as 0, and a vector environment takes each array's type from its first value.
    measures = {name: float(cast(float, episode[name])) for name in ("seconds", "reward", "distance", "offRoad")}
    return {**episode, **measures}
