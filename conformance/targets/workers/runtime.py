"""What the worker side of every adapter provides."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

StatedShape = list[int | None] | None

# NumPy lacks these dtypes, so their bits travel as unsigned integers.
BITS = {"bfloat16": "uint16", "float8_e4m3fn": "uint8", "float8_e5m2": "uint8"}


@dataclass(frozen=True)
class Tensor:
    dtype: str
    array: npt.NDArray[Any]  # of that dtype, or of its stand-in in BITS

    @staticmethod
    def from_bytes(dtype: str, shape: list[int], data: bytearray) -> "Tensor":
        return Tensor(dtype, np.frombuffer(data, BITS.get(dtype, dtype)).reshape(shape))

    @staticmethod
    def from_numpy(array: npt.NDArray[Any]) -> "Tensor":
        dtype = array.dtype.name
        return Tensor(dtype, array.view(BITS.get(dtype, dtype)))

    def to_numpy(self) -> npt.NDArray[Any]:
        """For runtimes that bring ml_dtypes, which teaches NumPy the missing names."""
        return self.array.view(self.dtype)

    def to_bytes(self) -> memoryview:
        return np.ascontiguousarray(self.array).reshape(-1).view(np.uint8).data


class Refused(Exception):
    """The runtime raised an error. Any other exception in a worker is the harness's fault."""

    def __init__(self, stage: str, message: str) -> None:
        super().__init__(message)
        self.stage = stage


class NotReady(Exception):
    """The runtime can't work as the options ask. The message includes the remedy."""


class Runtime(ABC):
    """Made anew in each fresh process. Importing its file must start no threads, as a fork follows."""

    def __init__(self, options: dict[str, str]) -> None:
        self.options = options
        self.seconds = 0.0  # spent inside the runtime
        # `compile` sets this as soon as the runtime states the result's shape. None is unknown.
        self.stated_shape: StatedShape = None

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """`runtime` and `versions`, and perhaps `settings` and `warnings`. Raises NotReady."""

    @abstractmethod
    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> Any:
        """Turns a job into whatever `run` needs."""

    @abstractmethod
    def run(self, compiled: Any, feeds: list[Tensor]) -> Tensor: ...

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Goes around calls of the runtime, and nothing of ours: what they raise is a refusal."""
        before, started = self.seconds, time.perf_counter()
        try:
            yield
        except (Refused, OurMistake):
            raise
        except Exception as error:
            raise Refused(name, f"{type(error).__name__}: {error}") from error
        finally:
            self.seconds = before + time.perf_counter() - started


class OurMistake(Exception):
    """Passes through `Runtime.stage`, from code of ours that the runtime has called back."""
