"""Finds the `whisker` command."""

import json
import os
import shutil
from importlib import metadata
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from ._errors import SimulatorError

SETTING = "WHISKER_SIMULATOR"
MAIN = Path("dist", "lib", "cli", "main.js")
PACKAGE = "whisker-racing"


def simulator_command(simulator: str | os.PathLike[str] | None = None) -> list[str]:
    """The words that run `whisker`.

    `simulator`, or else WHISKER_SIMULATOR, names Whisker's folder or its command. Without either it is looked for in
    the checkout that this package came from, and then on PATH.
    """
    node = shutil.which("node")
    if node is None:
        raise SimulatorError("Whisker's simulator runs on Node.js, but there is no `node` on PATH. Install Node 22.")
    chosen = simulator or os.environ.get(SETTING)
    if chosen:
        return _command_at(Path(chosen).expanduser().resolve(), node)
    checkouts = [folder for folder in _origins() if _is_whisker(folder)]
    built = [folder for folder in checkouts if (folder / MAIN).is_file()]
    on_path = shutil.which("whisker")
    found = built or ([Path(on_path)] if on_path else checkouts)
    if not found:
        raise SimulatorError(
            f"Whisker's simulator was not found. Run `npm install` in a clone of Whisker and set {SETTING} to that "
            "folder, or put its `whisker` command on PATH."
        )
    return _command_at(found[0].resolve(), node)


def _command_at(path: Path, node: str) -> list[str]:
    if _is_whisker(path):
        if not (path / MAIN).is_file():
            raise SimulatorError(f"Whisker's simulator has not been built. Run `npm install` in {path}.")
        return [node, str(path / MAIN)]
    if not path.is_file():
        raise SimulatorError(f"The simulator was set to {path}, which is neither Whisker's folder nor its command.")
    return [node, str(path)] if path.suffix in (".js", ".mjs") else [str(path)]


def _is_whisker(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / "package.json").read_bytes())["name"] == PACKAGE)
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _origins() -> list[Path]:
    """Where the checkout may be: around this file, or where pip noted that it copied the package from."""
    around = Path(__file__).resolve().parent.parent.parent
    try:
        origin = json.loads(metadata.distribution("whisker-gym").read_text("direct_url.json") or "")
        url = urlparse(origin["url"])
    except (metadata.PackageNotFoundError, ValueError, LookupError):
        return [around]
    source = Path(url2pathname(url.path), origin.get("subdirectory", ""))
    return [around, source.parent] if url.scheme == "file" else [around]
