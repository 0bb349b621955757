"""Trains Stable-Baselines3's PPO until it laps a track cleanly, and saves the policy as a bot file.

python examples/ppo.py --track grand-prix -o ppo.js
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from typing import cast

import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

from whisker_gym import WhiskerVectorEnv, simulator_command

CARS = 64
# Each car's steps between two updates, and the updates between two trial races.
STEPS = 128
UPDATES = 4

Floats = NDArray[np.float32]


class WhiskerVecEnv(VecEnv):
    """Stable-Baselines3 has a vector interface of its own. Through this, all its cars share one Node process."""

    def __init__(self, cars: WhiskerVectorEnv) -> None:
        self.cars = cars
        super().__init__(cars.num_envs, cars.single_observation_space, cars.single_action_space)

    def reset(self) -> Floats:
        observations, _ = self.cars.reset(seed=self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions: Floats) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[Floats, NDArray[np.float64], NDArray[np.bool_], list[dict[str, object]]]:
        observations, rewards, terminated, truncated, info = self.cars.step(self.actions)
        ended = terminated | truncated
        infos: list[dict[str, object]] = [{} for _ in ended]
        for car in np.flatnonzero(ended):
            last = cast(list[Floats], info["final_obs"])[car]
            infos[car] = {"terminal_observation": last, "TimeLimit.truncated": truncated[car]}
        return observations, rewards, ended, infos

    def close(self) -> None:
        self.cars.close()

    def get_attr(self, attr_name: str, indices: object = None) -> list[object]:
        return [getattr(self.cars, attr_name)] * self.cars.num_envs

    def set_attr(self, attr_name: str, value: object, indices: object = None) -> None:
        raise NotImplementedError("The cars are not separate environments.")

    def env_method(self, method_name: str, *args: object, **kwargs: object) -> list[object]:
        raise NotImplementedError("The cars are not separate environments.")

    def env_is_wrapped(self, wrapper_class: object, indices: object = None) -> list[bool]:
        return [False] * self.cars.num_envs


def save_bot(model: PPO, cars: WhiskerVectorEnv, path: Path) -> None:
    """The bot takes the mean action, as `model.predict(deterministic=True)` does."""
    modules = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
    cars.save_bot(path, [(layer.weight, layer.bias) for layer in modules if isinstance(layer, torch.nn.Linear)])


def race(bot: Path, track: str) -> tuple[bool, str]:
    """Races the bot file for a lap from a standing start. Says whether that was clean, and how it went."""
    command = [*simulator_command(), "race", track, "--driver", str(bot), "--laps=1", "--time-limit=300", "--json"]
    [car] = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["cars"]
    lap = f"lap {car['time']:.1f} s" if car["finished"] else "no lap"
    is_clean = car["finished"] and car["offRoad"] == car["wallContacts"] == car["resets"] == 0
    return is_clean, f"{lap}, {car['offRoad']:.1f} s off the road, {car['wallContacts']} contacts"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--track", default="grand-prix", help="a bundled track or a track file")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=0, help="train for at least this long, for a quicker lap")
    parser.add_argument("--most-steps", type=int, default=3_000_000, help="give up then")
    parser.add_argument("-o", "--output", type=Path, default=Path("ppo.js"))
    args = parser.parse_args()

    # A network this small is slower on several threads.
    torch.set_num_threads(1)
    cars = WhiskerVectorEnv(CARS, autoreset_mode=AutoresetMode.SAME_STEP, tracks=[args.track])
    model = PPO(
        "MlpPolicy",
        WhiskerVecEnv(cars),
        n_steps=STEPS,
        batch_size=512,
        learning_rate=1e-3,
        policy_kwargs={"log_std_init": -0.7},
        seed=args.seed,
        device="cpu",
    )
    began = time.monotonic()
    while model.num_timesteps < max(args.most_steps, args.steps):
        model.learn(CARS * STEPS * UPDATES, reset_num_timesteps=False)
        save_bot(model, cars, args.output)
        is_clean, story = race(args.output, args.track)
        print(f"{model.num_timesteps:>9,} steps, {time.monotonic() - began:4.0f} s: {story}", flush=True)
        if is_clean and model.num_timesteps >= args.steps:
            print(f"A clean lap. Drop {args.output} on the game's page to race it.")
            return
    raise SystemExit(f"No clean lap. {args.output} holds the last policy.")


if __name__ == "__main__":
    main()
