"""Steps a second from Python, beside the same cars in JavaScript and Gymnasium's CarRacing-v3."""

import argparse
import json
import os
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


def now(clock: str, node: int | None = None) -> float:
    """Seconds. Processor time is that of this process and of Node's together."""
    if clock == "wall":
        return time.perf_counter()
    if node is None:
        return time.process_time()
    user, system = Path(f"/proc/{node}/stat").read_text().rpartition(")")[2].split()[11:13]
    return time.process_time() + (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def javascript_rate(cars: int, clock: str) -> float:
    script = Path(__file__).with_suffix(".mjs")
    counts = map(str, [cars, WARM_UP // cars, STEPS // cars])
    return float(json.loads(subprocess.check_output(["node", script, *counts]))[clock])


def python_rate(cars: int, clock: str) -> float:
    env = WhiskerVectorEnv(cars)
    left, ahead, right, speed = map(env.observation_names.index, ["edge -19°", "edge 0°", "edge 19°", "speed"])
    node = env._pipe.process.pid
    seen, _ = env.reset(seed=1)
    for count in (WARM_UP, STEPS):
        began, driven = now(clock, node), 0
        for _ in range(count // cars):
            steer, pedal = 4 * (seen[:, right] - seen[:, left]), seen[:, ahead] - 3 * seen[:, speed] - 1.4
            seen, _, terminated, truncated, _ = env.step(np.stack([steer, pedal], axis=1))
            # The step that a car spends on starting again is not counted.
            driven += cars - int(np.count_nonzero(terminated | truncated))
        rate = driven / (now(clock, node) - began)
    env.close()
    return rate


def car_racing_rate(clock: str) -> float:
    with gymnasium.make("CarRacing-v3") as env:
        env.reset(seed=1)
        began = now(clock)
        for _ in range(CAR_RACING_STEPS):
            _, _, terminated, truncated, _ = env.step(np.array([0, 0.1, 0], np.float32))
            if terminated or truncated:
                env.reset()
        return CAR_RACING_STEPS / (now(clock) - began)


def spread(values: list[float], form: str) -> str:
    return f"{statistics.median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--clock", choices=["wall", "processor"], default="wall", help="processor time needs Linux")
    args = parser.parse_args()
    rounds, clock = range(args.rounds), args.clock
    print(
        f"Steps a second of {clock} time: the median, and the range. A step of Whisker's is 0.1 s of one car's driving."
    )
    for cars in (64, 1):
        # In turns, so that a busy spell falls on both.
        pairs = [(javascript_rate(cars, clock), python_rate(cars, clock)) for _ in rounds]
        print(f"{cars:>2} in JavaScript  {spread([js for js, _ in pairs], ',.0f')}")
        print(f"{cars:>2} from Python    {spread([py for _, py in pairs], ',.0f')}")
        print(f"   share          {spread([py / js for js, py in pairs], '.0%')}", flush=True)
    try:
        print(f"CarRacing-v3      {spread([car_racing_rate(clock) for _ in rounds], ',.0f')}")
        print("CarRacing's step is 0.02 s, and it draws the pixels that it observes. Whisker draws none.")
    except gymnasium.error.DependencyNotInstalled:
        print("CarRacing-v3 was skipped: it needs Box2D and pygame.")


if __name__ == "__main__":
    main()
