"""Calls a function in a process of its own, since runtimes start threads, keep settings and crash."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from conformance.core.errors import ConformanceError
from conformance.models.graph import RunFailed
from conformance.targets.base import NO_TELEMETRY

T = TypeVar("T")

_ENVIRONMENT = NO_TELEMETRY | {"JAX_PLATFORMS": "cpu"}  # the user's module may import any runtime
_LOG_TAIL = 2000


class ChildDied(Exception):
    """The process gave no reply. The message continues a sentence about it."""


def in_child_process(function: Callable[..., T], *args: Any) -> T:
    """Returns what a module's own function gives. Raises its ConformanceError or RunFailed, or ChildDied."""
    with tempfile.TemporaryDirectory() as folder:
        request, reply = Path(folder, "request"), Path(folder, "reply")  # the user's module may print
        request.write_bytes(pickle.dumps((function, args)))
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__, str(request), str(reply)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | _ENVIRONMENT,
            check=False,
        )
        if not reply.exists():
            log = child.stdout[-_LOG_TAIL:].decode(errors="replace").strip()
            raise ChildDied(f"ended with status {child.returncode}:\n{log}".removesuffix(":\n"))
        answer: T | Exception = pickle.loads(reply.read_bytes())
    if isinstance(answer, Exception):
        raise answer
    return answer


def _main(request: str, reply: str) -> None:
    function, args = pickle.loads(Path(request).read_bytes())
    try:
        answer = function(*args)
    except (ConformanceError, RunFailed) as error:
        answer = error
    Path(reply).write_bytes(pickle.dumps(answer))


if __name__ == "__main__":
    _main(*sys.argv[1:])
