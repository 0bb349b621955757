"""Spreads a league's shards and a policy's rollouts over Ray, and checks both against one process.

python examples/cluster.py                  # starts a cluster on this machine
python examples/cluster.py --address auto   # joins one whose machines all have Whisker and whisker_gym
"""

import argparse
import hashlib
import json
import os
import site
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from whisker_gym import WhiskerVectorEnv, simulator_command

LEAGUE = ["league", "--track", "oval", "kart", "--driver", "classic", "racer:easy", "racer", "--laps", "1"]
CARS = 32
STEPS = 300


def whisker(*words: str) -> str:
    run = subprocess.run([*simulator_command(), *words], capture_output=True, check=False, encoding="utf-8")
    if run.returncode != 0:
        raise RuntimeError(run.stderr)
    return run.stdout


def race_shard(index: int, count: int) -> str:
    # Ray gives each task one core.
    return whisker(*LEAGUE, "--jobs", "1", "--shard", f"{index}/{count}")


def merge(shards: Sequence[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{index}.json") for index in range(len(shards))]
        for path, shard in zip(paths, shards, strict=True):
            path.write_text(shard, encoding="utf-8")
        return whisker("league", "--json", "--merge", *map(str, paths))


def roll_out(seeds: Sequence[int]) -> list[tuple[float, str]]:
    """Each seed's reward, and a digest of all that its car saw. A car's episodes don't depend on the cars beside it."""
    cars = WhiskerVectorEnv(len(seeds))
    left, ahead, right, speed = map(cars.observation_names.index, ["edge -19°", "edge 0°", "edge 19°", "speed"])
    seen, _ = cars.reset(seed=seeds)
    history, totals = [], np.zeros(len(seeds))
    for _ in range(STEPS):
        # Your policy goes here. A matrix product may round differently for each size of batch, which this doesn't.
        actions = np.stack([4 * (seen[:, right] - seen[:, left]), seen[:, ahead] - 3 * seen[:, speed] - 1.4], axis=1)
        seen, rewards, *_ = cars.step(actions)
        history.append(seen)
        totals += rewards
    cars.close()
    by_car = np.stack(history, axis=1)
    return [
        (float(total), hashlib.sha256(own.tobytes()).hexdigest()) for total, own in zip(totals, by_car, strict=True)
    ]


def keep_ray_on_this_machine(home: Path) -> None:
    """Call it before importing Ray."""
    # Ray then takes the loopback address, as it does on Windows and macOS.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    # Even with no usage stats, it asks the clouds' metadata addresses where it is, unless it finds this file at home.
    (home / "ray_bootstrap_config.yaml").write_text("{}", encoding="utf-8")
    os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=str(home), USERPROFILE=str(home))


def spread(address: str, tasks: int, seeds: Sequence[int]) -> tuple[str, list[tuple[float, str]]]:
    """The league and the rollouts, each cut into so many tasks."""
    import ray

    ray.init(address, include_dashboard=False)
    try:
        shards = [ray.remote(race_shard).remote(index + 1, tasks) for index in range(tasks)]
        rollouts = [ray.remote(roll_out).remote(part.tolist()) for part in np.array_split(seeds, tasks)]
        results = merge(ray.get(shards)), [car for part in ray.get(rollouts) for car in part]
        print(f"Ran {2 * tasks} tasks on {len(ray.nodes())} node(s).")
        return results
    finally:
        ray.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--address", default="local", help="of a running cluster")
    parser.add_argument("--tasks", type=int, default=4, choices=range(1, CARS + 1), metavar="N", help="of each kind")
    args = parser.parse_args()

    seeds = range(1, CARS + 1)
    home = tempfile.TemporaryDirectory()
    if args.address == "local":
        keep_ray_on_this_machine(Path(home.name))
    league, rollouts = spread(args.address, args.tasks, seeds)

    for row in json.loads(league)["standings"]:
        print(f"{row['rank']}  {row['driver']:<12}{row['points']:>3} points")
    print(f"Mean reward of {CARS} cars over {STEPS} steps: {np.mean([reward for reward, _ in rollouts]):.3f}")
    if league != whisker(*LEAGUE, "--jobs", "1", "--json"):
        raise SystemExit("The league differs from that of one process.")
    if rollouts != roll_out(seeds):
        raise SystemExit("The rollouts differ from those of one process.")
    print("The league and the rollouts are those of one process, byte for byte.")


if __name__ == "__main__":
    main()
