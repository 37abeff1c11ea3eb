"""A runtime made of several, such as a converter, its source framework and what runs its output."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from conformance.targets.workers.runtime import Runtime, Tensor


class Relay(Runtime):
    @abstractmethod
    def choose(self, program: dict[str, Any], buffers: list[bytearray]) -> tuple[Runtime, Any, Any]:
        """The runtime that is to compile this job, and the program and buffers that it gets."""

    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> Any:
        runtime, *job = self.choose(program, buffers)
        runtime.stated_shape = None
        try:
            with self._timing(runtime):
                return runtime, runtime.compile(*job)
        finally:
            self.stated_shape = runtime.stated_shape

    def run(self, compiled: Any, feeds: list[Tensor]) -> Tensor:
        runtime: Runtime = compiled[0]
        with self._timing(runtime):
            return runtime.run(compiled[1], feeds)

    @contextmanager
    def _timing(self, runtime: Runtime) -> Iterator[None]:
        runtime.seconds = 0.0
        try:
            yield
        finally:
            self.seconds += runtime.seconds
