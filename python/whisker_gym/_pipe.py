"""The simulator's process, and the messages to and from it. The other end is in src/cli/pipe."""

import contextlib
import io
import json
import os
import struct
import subprocess
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from typing import IO, Literal, NoReturn, cast

from ._errors import SimulatorError

# The lengths of a message's JSON and of the bytes after it.
PREFIX = struct.Struct("<II")
# Characters of the simulator's last words to show.
MOST_QUOTED = 2000
# Any four letters of text read as more than this.
MOST_HEAD_BYTES = 1 << 27
SECONDS_TO_END = 2

Reply = tuple[dict[str, object], bytearray]


def _plain(value: object) -> object:
    """What stands in JSON for a path, an array or a tensor, a mapping or a range."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"The simulator takes numbers, text, lists and dicts, not {type(value).__name__}.")


def _end(process: subprocess.Popen[bytes], log: IO[bytes], owner: int) -> None:
    # A forked child inherits this duty, but not the process.
    if os.getpid() != owner:
        return
    process.kill()
    for stream in (process.stdin, process.stdout, log):
        with contextlib.suppress(OSError):
            cast(IO[bytes], stream).close()
    process.wait()


class Pipe:
    """The process ends on `close`, when this is collected, and when Python ends in any way."""

    def __init__(self, command: Sequence[str]) -> None:
        # A file never fills up and blocks, as a pipe that nobody reads would.
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            # In a session of its own it does not hear Ctrl-C, so a program that catches that can go on.
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log, start_new_session=True
            )
        except OSError as error:
            self._log.close()
            raise SimulatorError(f"The simulator could not be started: {error}") from None
        self._input = cast(io.BufferedWriter, self.process.stdin)
        self._output = cast(io.BufferedReader, self.process.stdout)
        self._owner = os.getpid()
        self._state: Literal["idle", "waiting", "mid-message"] = "idle"
        self._fault: str | None = None
        self._finalizer = weakref.finalize(self, _end, self.process, self._log, self._owner)

    def ask(self, request: Mapping[str, object], body: bytes = b"") -> Reply:
        """Raises ValueError if the simulator refuses the request, which then has changed nothing."""
        try:
            head = json.dumps(request, default=_plain, allow_nan=False).encode()
        except ValueError:
            raise ValueError("The simulator takes only finite numbers. None turns an ending off.") from None
        self._require_usable()
        try:
            if self._state == "waiting":
                # Ctrl-C came before the last reply did.
                self._receive()
            self._state = "mid-message"
            self._input.write(PREFIX.pack(len(head), len(body)) + head + body)
            self._input.flush()
            self._state = "waiting"
            reply, data = self._receive()
        except (BrokenPipeError, EOFError):
            self._fail(self._cause_of_end())
        if "error" in reply:
            raise (ValueError if reply["isInput"] else SimulatorError)(reply["error"])
        return reply, data

    def printed(self) -> str:
        """What the simulator has written to its standard error."""
        self._log.seek(0)
        return self._log.read().decode(errors="replace").strip()

    def close(self) -> None:
        self._fault = self._fault or "This environment has been closed."
        self._finalizer()

    def _require_usable(self) -> None:
        if self._fault:
            raise SimulatorError(self._fault)
        if os.getpid() != self._owner:
            raise SimulatorError("This environment belongs to the process that made it. Make one in each process.")
        if self._state == "mid-message":
            self._fail("This environment was interrupted in the middle of a message. Make another.")

    def _receive(self) -> Reply:
        # This waits without taking anything, so that an interrupt here loses nothing.
        self._output.peek(1)
        self._state = "mid-message"
        head_length, body_length = PREFIX.unpack(self._read(PREFIX.size))
        if head_length > MOST_HEAD_BYTES:
            self._fail(f"{self.process.args!r} does not answer as Whisker's simulator does.")
        reply = json.loads(self._read(head_length)), self._read(body_length)
        self._state = "idle"
        return reply

    def _read(self, length: int) -> bytearray:
        data = bytearray(length)
        if self._output.readinto(data) < length:
            raise EOFError
        return data

    def _cause_of_end(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(SECONDS_TO_END)
        status = self.process.returncode
        how = f"was killed by signal {-status}" if status and status < 0 else f"ended with exit status {status}"
        words = self.printed()[-MOST_QUOTED:]
        return f"The simulator's Node process {how}." + (f" It said:\n{words}" if words else "")

    def _fail(self, reason: str) -> NoReturn:
        self._fault = reason
        self.close()
        raise SimulatorError(reason) from None
