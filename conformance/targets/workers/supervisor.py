"""Imports a runtime once, and forks a clean child for each of its lives.

The supervisor never runs the runtime. It relays messages, so a child that dies in the middle of one
can't garble the host's stream, and it is always free to notice that the host has gone.
"""

import contextlib
import gc
import mmap
import os
import select
import signal
from functools import partial
from pathlib import Path
from typing import IO

from conformance.targets.workers import serving, wire
from conformance.targets.workers.runtime import Runtime

_POLL_SECONDS = 0.05


def supervise(runtime: type[Runtime], requests: IO[bytes], replies: IO[bytes], memory_limit: int) -> None:
    gc.freeze()  # or each child's collector would copy every page of the imported modules
    child = None
    try:
        while True:
            request, buffers = wire.receive(requests)
            if request["kind"] == "start":
                if child is not None:
                    child.end()
                child = _Child(runtime, (requests, replies))
            if child is None or child.has_ended():
                wire.send(replies, {"kind": "absent"})
            else:
                wire.send(replies, *child.ask(request, buffers, requests, memory_limit))
            del buffers
    except (EOFError, BrokenPipeError):
        if os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)  # with whatever the runtime has started
    finally:
        if child is not None:
            child.end()


class _Child:
    def __init__(self, runtime: type[Runtime], host_streams: tuple[IO[bytes], ...]) -> None:
        its_requests, self._requests = _pipe()
        self._replies, its_replies = _pipe()
        self._status: int | None = None
        self._pid = os.fork()
        if self._pid == 0:
            for stream in (*host_streams, self._requests, self._replies):
                stream.close()
            receive = partial(wire.receive, its_requests)
            serving.run_then_exit(partial(serving.serve, runtime, receive, its_replies))
        its_requests.close()
        its_replies.close()

    def ask(
        self, request: wire.Header, buffers: list[bytearray], host: IO[bytes], memory_limit: int
    ) -> wire.Message:
        """The child's reply, or how it died. Raises EOFError if the host goes first."""
        with contextlib.suppress(BrokenPipeError):
            wire.send(self._requests, request, buffers)
        overgrown = False
        while not overgrown:
            ended = self.has_ended()
            ready, _, _ = select.select([self._replies, host], [], [], _POLL_SECONDS)
            if host in ready:  # it sends nothing while it waits, so this is the end of its pipe
                raise EOFError
            if ready:
                with contextlib.suppress(EOFError):
                    return wire.receive(self._replies)
            if ready or ended:
                break
            overgrown = self._resident_bytes() > memory_limit
        self.end()
        os.write(2, wire.END_OF_LOG)
        return {"kind": "died", "status": self._status, "overgrown": overgrown}, []

    def has_ended(self) -> bool:
        if self._status is None:
            pid, status = os.waitpid(self._pid, os.WNOHANG)
            if pid:
                self._status = os.waitstatus_to_exitcode(status)
        return self._status is not None

    def end(self) -> None:
        if not self.has_ended():
            os.kill(self._pid, signal.SIGKILL)  # one that is already dying keeps its own status
            self._status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        for stream in (self._requests, self._replies):
            with contextlib.suppress(BrokenPipeError):
                stream.close()

    def _resident_bytes(self) -> int:
        try:
            return int(Path(f"/proc/{self._pid}/statm").read_text().split()[1]) * mmap.PAGESIZE
        except OSError:  # only Linux tells
            return 0


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb")
