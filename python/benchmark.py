"""Steps a second from Python, beside the same cars in JavaScript and Gymnasium's CarRacing-v3."""

import argparse
import statistics
import subprocess
import time
from pathlib import Path

import gymnasium
import numpy as np

from whisker_gym import WhiskerVectorEnv

# Over all cars. The first are not timed, since V8 is still compiling.
WARM_UP = 12_800
STEPS = 38_400
CAR_RACING_STEPS = 500


def javascript_rate(cars: int) -> float:
    script = Path(__file__).with_suffix(".mjs")
    counts = map(str, [cars, WARM_UP // cars, STEPS // cars])
    return float(subprocess.run(["node", script, *counts], stdout=subprocess.PIPE, check=True).stdout)


def python_rate(cars: int) -> float:
    env = WhiskerVectorEnv(cars)
    left, ahead, right, speed = map(env.observation_names.index, ["edge -19°", "edge 0°", "edge 19°", "speed"])
    seen, _ = env.reset(seed=1)
    for count in (WARM_UP, STEPS):
        began, driven = time.perf_counter(), 0
        for _ in range(count // cars):
            steer, pedal = 4 * (seen[:, right] - seen[:, left]), seen[:, ahead] - 3 * seen[:, speed] - 1.4
            seen, _, terminated, truncated, _ = env.step(np.stack([steer, pedal], axis=1))
            # The step that a car spends on starting again is not counted.
            driven += cars - int(np.count_nonzero(terminated | truncated))
        rate = driven / (time.perf_counter() - began)
    env.close()
    return rate


def car_racing_rate() -> float:
    with gymnasium.make("CarRacing-v3") as env:
        env.reset(seed=1)
        began = time.perf_counter()
        for _ in range(CAR_RACING_STEPS):
            _, _, terminated, truncated, _ = env.step(np.array([0, 0.1, 0], np.float32))
            if terminated or truncated:
                env.reset()
        return CAR_RACING_STEPS / (time.perf_counter() - began)


def spread(values: list[float], form: str) -> str:
    return f"{statistics.median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = range(parser.parse_args().rounds)
    print("Steps a second: the median, and the range. A step of Whisker's is 0.1 s of one car's driving.")
    for cars in (64, 1):
        # In turns, so that a busy spell falls on both.
        pairs = [(javascript_rate(cars), python_rate(cars)) for _ in rounds]
        print(f"{cars:>2} in JavaScript  {spread([js for js, _ in pairs], ',.0f')}")
        print(f"{cars:>2} from Python    {spread([py for _, py in pairs], ',.0f')}")
        print(f"   share          {spread([py / js for js, py in pairs], '.0%')}", flush=True)
    try:
        print(f"CarRacing-v3      {spread([car_racing_rate() for _ in rounds], ',.0f')}")
        print("CarRacing's step is 0.02 s, and it draws the pixels that it observes. Whisker draws none.")
    except gymnasium.error.DependencyNotInstalled:
        print("CarRacing-v3 was skipped: it needs Box2D and pygame.")


if __name__ == "__main__":
    main()
