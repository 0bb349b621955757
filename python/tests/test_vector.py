import json
import re
import subprocess
from contextlib import closing
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from whisker_gym import WhiskerEnv, WhiskerVectorEnv

ID = "whisker_gym:Whisker-v0"
IN_JAVASCRIPT = """
import { createEnvironment } from "./dist/lib/index.js";
const environment = await createEnvironment({ cars: 64, seed: 7 });
for (let step = 0; step < 3; step++) environment.step(Array.from({ length: 128 }, (_, i) => (i % 5) / 8));
console.log(JSON.stringify([[...environment.observations], [...environment.rewards]]));
"""


@pytest.fixture(scope="module")
def options(ring):
    return {"tracks": [ring], "ending": {"seconds": 1.5}, "start": {"speed": 12}, "render_mode": "rgb_array"}


@pytest.fixture(scope="module")
def singles(options):
    with WhiskerEnv(**options) as one, WhiskerEnv(**options) as two:
        yield [lambda: one, lambda: two]


def test_with_no_options_it_gives_what_javascript_does():
    command, root = ["node", "--input-type=module", "-e", IN_JAVASCRIPT], Path(__file__).parents[2]
    with (
        subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE) as node,
        closing(gymnasium.make_vec(ID, num_envs=64)) as cars,
    ):
        assert isinstance(cars, WhiskerVectorEnv)
        with pytest.raises(ResetNeeded):
            cars.step(cars.action_space.sample())
        assert (cars.reset()[0] != cars.reset(seed=7)[0]).any()
        for _ in range(3):
            observations, rewards, *_ = cars.step((np.arange(128) % 5 / 8).reshape(64, 2))
        assert observations in cars.observation_space
        assert [observations.ravel().tolist(), rewards.tolist()] == json.load(node.stdout)


def test_the_example_in_the_docs_drives_to_the_end_of_its_episodes(monkeypatch, tmp_path):
    page = (Path(__file__).parents[2] / "docs/learning.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(example, names := {})
    assert (names["info"]["distance"] > 80).sum() >= 7
    assert (tmp_path / "drive.whisker").exists()


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_gives_what_gymnasium_makes_of_single_cars(options, singles, mode):
    reference = SyncVectorEnv(singles, autoreset_mode=mode)
    # The single cars outlive it.
    reference.close_extras = lambda: None
    with closing(WhiskerVectorEnv(2, autoreset_mode=mode, **options)) as cars:
        assert data_equivalence(cars.reset(seed=3), reference.reset(seed=3), exact=True)
        endings = np.zeros(2)
        for actions in np.random.default_rng(1).uniform((-1, 0), (0.5, 1), (60, 2, 2)):
            _, _, terminated, truncated, _ = stepped = cars.step(actions)
            np.testing.assert_equal(stepped[:4], (expected := reference.step(actions))[:4])
            assert repr(stepped[4]) == repr(expected[4])
            endings += terminated.sum(), truncated.sum()
            if mode == AutoresetMode.DISABLED and (ended := terminated | truncated).any():
                with pytest.raises(ResetNeeded):
                    cars.step(actions)
                np.testing.assert_equal(*(each.reset(options={"reset_mask": ended}) for each in (cars, reference)))
        assert endings.all()
        np.testing.assert_equal(cars.render(), reference.render())
        np.testing.assert_equal(cars.reset(seed=[None, 9]), reference.reset(seed=[None, 9]))
