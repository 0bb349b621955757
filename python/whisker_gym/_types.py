import os
from collections.abc import Mapping, Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
# Rewards or flags, one for each car.
Batch = NDArray[np.float64] | Flags
Picture = NDArray[np.uint8]
Info = dict[str, object]
FilePath = str | os.PathLike[str]
Car = FilePath | Mapping[str, object]


class Options(TypedDict, total=False):
    """As for `createEnvironment` in JavaScript, with the same names and defaults. See docs/learning.md."""

    version: int
    # Bundled tracks' names, track files, and seeds of generated circuits.
    tracks: FilePath | int | Sequence[FilePath | int]
    car: Car | Sequence[Car]
    surface: str | Sequence[str]
    traffic: Sequence[str]
    marshals: bool
    observation: Mapping[str, object]
    action: Mapping[str, object]
    reward: Mapping[str, float]
    ending: Mapping[str, float | None]
    start: Mapping[str, object]
    # Whisker's folder, or its command.
    simulator: FilePath
