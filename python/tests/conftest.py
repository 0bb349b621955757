import json

import numpy as np
import pytest


@pytest.fixture(scope="session")
def ring(tmp_path_factory):
    """A clockwise circle of 50 m radius, which loads far more quickly than the default sixteen circuits."""
    path = tmp_path_factory.mktemp("tracks") / "ring é.json"
    points = [{"x": 50 * np.sin(angle), "z": 50 * np.cos(angle)} for angle in np.arange(16) * np.pi / 8]
    path.write_text(json.dumps({"version": 1, "name": "Ring", "points": points}))
    return path


@pytest.fixture(autouse=True)
def own_checkout(monkeypatch):
    monkeypatch.delenv("WHISKER_SIMULATOR", raising=False)
