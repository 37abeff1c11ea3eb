"""A worker's operating-system process: its environment, its pipes, its log and its end."""

import contextlib
import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, cast

from conformance.targets.base import NO_TELEMETRY
from conformance.targets.workers import wire

LOG_BYTES = 4000  # that are kept of a job's output
_GAP = b"\n[...]\n"
_WATCH_SECONDS = 0.1
_LOG_WAIT_SECONDS = 2.0

_ENVIRONMENT = {
    **NO_TELEMETRY,
    "OPENBLAS_NUM_THREADS": "1",  # NumPy would start threads before the fork
    "OMP_WAIT_POLICY": "PASSIVE",
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",  # several workers share a device
    "JAX_ENABLE_COMPILATION_CACHE": "false",  # the compiler is under test
    "PYTHONHASHSEED": "0",  # messages list the elements of sets
    "PYTHONUNBUFFERED": "1",  # a crash would lose buffered output
}


def _heap_checks() -> dict[str, str]:
    """Returns what makes glibc fill new memory with junk, and abort on an overflow. Others ignore it."""
    preloaded = f"{os.environ.get('LD_PRELOAD', '')} libc_malloc_debug.so.0".strip()
    return {"LD_PRELOAD": preloaded, "MALLOC_CHECK_": "3", "MALLOC_PERTURB_": "165"}


class Lost(Exception):
    """The process ended, or was ended, before it replied."""

    def __init__(self, status: int, timed_out: bool) -> None:
        self.status = status
        self.timed_out = timed_out


def describe_status(status: int) -> str:
    """Returns how a process ended, such as `SIGSEGV` or `exit code 3`."""
    try:
        return signal.Signals(-status).name
    except ValueError:
        return f"exit code {status}"


def _shortened(log: bytes) -> bytes:
    """Leaves out the middle of a long log, since a crash's reason often comes before a long stack dump."""
    half = (LOG_BYTES - len(_GAP)) // 2
    return log if len(log) <= LOG_BYTES else log[:half] + _GAP + log[-half:]


class Process:
    """A running worker. One thread talks to it, and any thread may `kill` it."""

    def __init__(self, interpreter: str, *, checks_heap: bool = False) -> None:
        self._popen = subprocess.Popen(
            [interpreter, str(Path(wire.__file__).with_name("main.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, **_ENVIRONMENT, **(_heap_checks() if checks_heap else {})},
            start_new_session=True,  # Ctrl-C must not look like a crash, and the group dies as one
        )
        self._requests = cast(IO[bytes], self._popen.stdin)
        self._replies = cast(IO[bytes], self._popen.stdout)
        self._log = b""
        self._log_complete = threading.Event()
        self._killed = threading.Event()
        self._killing = threading.Lock()
        self._deadline: float | None = None
        self._timed_out = False
        for work in (self._drain_log, self._watch_deadline):
            threading.Thread(target=work, daemon=True).start()

    @property
    def alive(self) -> bool:
        return not self._killed.is_set() and self._popen.poll() is None

    def await_greeting(self, seconds: float) -> None:
        with self._within(seconds):
            heard = b""
            while not heard.endswith(wire.GREETING):
                if not (line := self._replies.readline(LOG_BYTES)):
                    self._log += heard
                    raise EOFError
                heard = heard[-LOG_BYTES:] + line

    def ask(self, header: wire.Header, buffers: Sequence[wire.Buffer], seconds: float) -> wire.Message:
        """Sends a request, and returns the reply. Raises Lost."""
        with self._within(seconds):
            wire.send(self._requests, header, buffers)
            return wire.receive(self._replies)

    def forget_log(self) -> None:
        self._log = b""
        self._log_complete.clear()

    def last_words(self) -> str:
        """Returns the start and the end of the output, once a process has died."""
        self._log_complete.wait(_LOG_WAIT_SECONDS)
        return self._log.replace(wire.END_OF_LOG, b"").decode(errors="replace").strip()

    def kill(self) -> int:
        with self._killing:
            if not self._killed.is_set():
                self._killed.set()
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    if hasattr(os, "killpg"):
                        os.killpg(self._popen.pid, signal.SIGKILL)
                    else:
                        self._popen.kill()
            return self._popen.wait()

    def close(self) -> int:
        status = self.kill()
        for stream in (self._requests, self._replies):
            with contextlib.suppress(OSError):
                stream.close()
        return status

    @contextlib.contextmanager
    def _within(self, seconds: float) -> Iterator[None]:
        self._deadline = time.monotonic() + seconds
        try:
            yield
        except (EOFError, OSError, ValueError) as error:  # the last is a stream that `close` closed
            self._deadline = None
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._popen.wait(_LOG_WAIT_SECONDS)  # Python closes its pipes before it has exited
            raise Lost(self.close(), self._timed_out) from error
        except BaseException:
            self.close()  # or the next request would get this one's reply
            raise
        finally:
            self._deadline = None

    def _drain_log(self) -> None:
        with cast(IO[bytes], self._popen.stderr) as log:
            while chunk := os.read(log.fileno(), 1 << 16):
                self._log = _shortened(self._log + chunk)
                if wire.END_OF_LOG in self._log:
                    self._log_complete.set()
        self._log_complete.set()

    def _watch_deadline(self) -> None:
        while not self._killed.wait(_WATCH_SECONDS):
            deadline = self._deadline
            if deadline is not None and time.monotonic() > deadline:
                self._timed_out = True
                self.kill()
