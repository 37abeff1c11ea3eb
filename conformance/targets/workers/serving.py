"""Answers the host's requests with one instance of a runtime."""

import os
import platform
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from functools import partial
from typing import IO, Any

import numpy as np

from conformance.targets.workers import wire
from conformance.targets.workers.runtime import NotReady, Refused, Runtime, StatedShape, Tensor

Reply = tuple[wire.Header, list[wire.Buffer]]


def serve(runtime: type[Runtime], receive: Callable[[], wire.Message], replies: IO[bytes]) -> None:
    """The first request starts the runtime, and each later one is a job."""
    request, _ = receive()
    try:
        server = _Server(runtime(request["options"]))
        info = server.describe() if request["describe"] else None
    except NotReady as error:
        wire.send(replies, {"kind": "not_ready", "message": str(error)})
        return
    wire.send(replies, {"kind": "started", "info": info})
    while True:
        wire.send(replies, *server.answer(*receive()))


def serve_alone(runtime: type[Runtime], requests: IO[bytes], replies: IO[bytes]) -> None:
    """Without a supervisor, a thread reads ahead so that it notices when the host has gone."""
    waiting: queue.SimpleQueue[wire.Message] = queue.SimpleQueue()

    def read_ahead() -> None:
        try:
            while True:
                waiting.put(wire.receive(requests))
        finally:
            os._exit(0)

    threading.Thread(target=read_ahead, daemon=True).start()
    run_then_exit(partial(serve, runtime, waiting.get, replies))


def run_then_exit(work: Callable[[], None]) -> None:
    """Skips Python's clean-up, in which runtimes can hang or crash."""
    status = 1
    try:
        work()
        status = 0
    except SystemExit as request:
        status = request.code if isinstance(request.code, int) else 1
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


class _Server:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._compiled: dict[str, tuple[Any, StatedShape]] = {}  # the host says what to forget
        self._memory_at_start = _peak_memory()

    def describe(self) -> dict[str, Any]:
        info = self._runtime.describe()
        ours = {"numpy": np.__version__, "python": platform.python_version()}
        return {**info, "versions": {**info["versions"], **ours}}

    def answer(self, request: wire.Header, buffers: list[bytearray]) -> Reply:
        self._runtime.seconds, self._runtime.stated_shape = 0.0, None
        data: list[wire.Buffer] = []
        try:
            result = self._run(request, buffers)
            reply: wire.Header = {"kind": "output", "dtype": result.dtype, "shape": result.array.shape}
            data = [result.to_bytes()]
        except Refused as refusal:
            reply = {"kind": "refusal", "stage": refusal.stage, "message": str(refusal)}
        except Exception:
            reply = {"kind": "fault", "message": traceback.format_exc()}
        return {
            **reply,
            "compiled": request["key"] in self._compiled,
            "stated_shape": self._runtime.stated_shape,
            "seconds": self._runtime.seconds,
            "growth": _peak_memory() - self._memory_at_start,
        }, data

    def _run(self, request: wire.Header, buffers: list[bytearray]) -> Tensor:
        key, count = request["key"], len(request["feeds"])
        feeds = [
            Tensor.from_bytes(feed["dtype"], feed["shape"], data)
            for feed, data in zip(request["feeds"], buffers[:count], strict=True)
        ]
        with self._runtime.stage("run"):  # freeing a program is the runtime's work too
            self._compiled.pop(request["forget"], None)
        if "program" in request:
            compiled = self._runtime.compile(request["program"], buffers[count:])
            self._compiled[key] = compiled, self._runtime.stated_shape
        compiled, self._runtime.stated_shape = self._compiled[key]
        return self._runtime.run(compiled, feeds)


def _peak_memory() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
