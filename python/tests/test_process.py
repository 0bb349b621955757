import gc
import os
import select
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from whisker_gym import SimulatorError, WhiskerEnv, _simulator, simulator_command

ROOT = Path(__file__).resolve().parents[2]
MAIN = str(ROOT / "dist/lib/cli/main.js")
posix = pytest.mark.skipif(os.name != "posix", reason="uses signals")


def test_node_is_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SimulatorError, match="no `node` on PATH"):
        WhiskerEnv()


@posix
def test_the_simulator_is_found_by_a_setting_then_in_the_checkout_then_on_path(monkeypatch, tmp_path):
    (tmp_path / "node").symlink_to(shutil.which("node"))
    (tmp_path / "package.json").write_text('{"name": "whisker-racing"}')
    command = tmp_path / "whisker"
    command.touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert simulator_command()[1] == MAIN
    monkeypatch.setattr(_simulator, "_origins", lambda: [tmp_path])
    assert simulator_command() == [str(command.resolve())]
    command.unlink()
    with pytest.raises(SimulatorError, match="has not been built"):
        simulator_command()
    monkeypatch.setattr(_simulator, "_origins", list)
    with pytest.raises(SimulatorError, match="set WHISKER_SIMULATOR"):
        simulator_command()
    monkeypatch.setenv("WHISKER_SIMULATOR", str(ROOT))
    assert simulator_command()[1] == MAIN
    with pytest.raises(SimulatorError, match="neither Whisker's folder nor its command"):
        simulator_command(command)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ('console.error("out of luck"); process.exit(3);', "exit status 3. It said:\nout of luck"),
        ('console.log("Some other program"); process.stdin.resume();', "does not answer as"),
    ],
)
def test_a_simulator_that_fails_to_start_says_why(tmp_path, source, reason):
    (tmp_path / "other.js").write_text(source)
    with pytest.raises(SimulatorError, match=reason):
        WhiskerEnv(simulator=tmp_path / "other.js")


@posix
def test_it_goes_on_after_ctrl_c_but_not_after_node_dies(ring):
    with WhiskerEnv(tracks=[ring]) as env:
        process = env._pipe.process
        first, _ = env.reset(seed=1)
        process.send_signal(signal.SIGSTOP)
        threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        with pytest.raises(KeyboardInterrupt):
            env.step(np.ones(2))
        signal.signal(signal.SIGINT, handler)
        process.send_signal(signal.SIGCONT)
        assert env.reset(seed=1)[0].tolist() == first.tolist()
        process.kill()
        for _ in range(2):
            with pytest.raises(SimulatorError, match="killed by signal 9"):
                env.step(np.ones(2))


@pytest.mark.parametrize("is_closed", [True, False])
def test_closing_or_dropping_it_ends_node(ring, is_closed):
    env = WhiskerEnv(tracks=[ring])
    process = env._pipe.process
    assert process.poll() is None
    if is_closed:
        env.close()
        with pytest.raises(SimulatorError, match="has been closed"):
            env.reset()
    else:
        del env
        gc.collect()
    assert process.poll() is not None


FORK_THEN_DIE = """
import os, subprocess, sys, whisker_gym
start = subprocess.Popen
subprocess.Popen = lambda *args, **kwargs: start(*args, **kwargs, pass_fds=[int(sys.argv[2])])
env = whisker_gym.WhiskerEnv(tracks=[sys.argv[1]])
if os.fork() == 0:
    try:
        env.reset()
    except whisker_gym.SimulatorError as error:
        sys.exit(str(error))
os.wait()
env.reset()
os.kill(os.getpid(), 9)
"""


@posix
def test_node_outlives_a_forked_child_but_not_a_killed_python(ring):
    # Node inherits the writing end, so the reading end closes only when Node has gone.
    reading, writing = os.pipe()
    command = [sys.executable, "-c", FORK_THEN_DIE, ring, str(writing)]
    run = subprocess.run(command, cwd=ROOT / "python", pass_fds=[writing], capture_output=True, text=True)
    os.close(writing)
    assert (run.returncode, "one in each process" in run.stderr) == (-9, True), run.stderr
    assert select.select([reading], [], [], 60)[0] == [reading]
    os.close(reading)
