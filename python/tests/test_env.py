import json
import subprocess

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from whisker_gym import simulator_command

ID = "whisker_gym:Whisker-v0"
RED, BLUE, ROAD = (225, 45, 45), (60, 130, 240), (88, 90, 96)


def whisker(*words):
    return json.loads(subprocess.run([*simulator_command(), *words, "--json"], capture_output=True, check=True).stdout)


@pytest.fixture(scope="module")
def env(ring):
    start = {"place": "line", "offset": 0, "heading": 0, "speed": 0}
    options = {"tracks": [ring], "traffic": ["classic"], "start": start, "ending": {"stall": None}}
    with gymnasium.make(ID, render_mode="rgb_array", action={"repeat": 4}, **options) as made:
        yield made.unwrapped


def test_it_passes_check_env(ring):
    with gymnasium.make(ID, render_mode="rgb_array", tracks=[ring]) as made:
        check_env(made.unwrapped)


def test_the_picture_shows_the_car_nose_up_on_a_right_hand_bend(env):
    env.reset(seed=1)
    picture = env.render()
    assert (picture.shape, env.metadata["render_fps"]) == ((400, 400, 3), 15)
    own, rival, road = (np.argwhere((picture == colour).all(axis=2)) for colour in (RED, BLUE, ROAD))
    assert own.mean(axis=0) == pytest.approx((320, 200), abs=1)
    assert np.ptp(own, axis=0) == pytest.approx((17, 7), abs=2)
    assert rival[:, 0].mean() < 300
    assert road[:, 1].mean() > 220


def test_an_episode_ends_with_its_story_and_saves_as_a_replay(env, tmp_path):
    env.reset(seed=1)
    rewards, terminated = [], False
    while not terminated:
        _, reward, terminated, truncated, info = env.step(np.array([-0.3, 1]))
        rewards.append(reward)
        assert not truncated
    assert (info["ending"], info["steps"], info["reward"]) == ("offRoad", len(rewards), pytest.approx(sum(rewards)))
    env.save_replay(tmp_path / "crash.whisker")
    assert whisker("replay", tmp_path / "crash.whisker", "--strict")["timeLimit"] == pytest.approx(info["seconds"])
    with pytest.warns(UserWarning, match="Call reset"):
        assert env.step(np.zeros(2))[1:] == (0, False, False, {})


def test_a_network_saved_as_a_bot_laps(env, ring, tmp_path):
    names = env.observation_names
    weights = np.zeros((2, len(names)), np.float32)
    weights[0, [names.index("edge -30°"), names.index("edge 30°")]] = -2, 2
    weights[1, names.index("speed")] = -6
    env.save_bot(tmp_path / "bot.js", [(weights, [0, -3]), (np.eye(2), np.zeros(2))])
    [car] = whisker("race", ring, "--driver", tmp_path / "bot.js", "--laps", "1")["cars"]
    assert (car["finished"], car["wallContacts"], car["offRoad"]) == (True, 0, 0)
    with pytest.raises(ValueError, match="2 rows of 21"):
        env.save_bot(tmp_path / "bad.js", [(weights.T, [0, 0])])
    assert not (tmp_path / "bad.js").exists()


@pytest.mark.parametrize(("action", "reason"), [([0, np.nan], "pedal of car 0"), ([0, 1, 0], r"shape \(2,\)")])
def test_a_bad_action_is_refused_and_changes_nothing(env, action, reason):
    env.reset(seed=2**70)
    expected = env.step(np.ones(2))[0]
    env.reset(seed=2**70)
    with pytest.raises(ValueError, match=reason):
        env.step(action)
    assert (env.step(np.ones(2))[0] == expected).all()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"tracks": "ovall"}, "Did you mean oval"),
        ({"ending": {"off_road": 1}}, "offRoad"),
        ({"ending": {"seconds": float("inf")}}, "None turns"),
        ({"seed": 1}, r"reset\(seed"),
    ],
)
def test_a_bad_option_is_named(options, reason):
    with pytest.raises(ValueError, match=reason):
        gymnasium.make(ID, **options)
