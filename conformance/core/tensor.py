"""Tensors whose type is known before their values are made."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt

from conformance.core import dtypes

Array = npt.NDArray[Any]
Shape = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Tensor:
    """Values are made on demand, so that a suite of large tensors costs nothing until it runs."""

    dtype: str
    shape: Shape
    make_values: Callable[[], Array] = field(repr=False)

    @staticmethod
    def of(values: Array | np.generic) -> "Tensor":
        array = np.asarray(values)
        return Tensor(dtypes.name_of(array.dtype), array.shape, lambda: array)

    @property
    def values(self) -> Array:
        return self.make_values()

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def __str__(self) -> str:
        return f"{self.dtype}{format_index(self.shape)}"


def format_index(index: tuple[object, ...]) -> str:
    """Spells a shape or a position, as in `[2,3]`."""
    return f"[{','.join(map(str, index))}]"
