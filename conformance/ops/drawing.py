"""What an op or a neighbour needs to draw a random call of itself for the fuzzer."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from conformance.core import dtypes
from conformance.core.hashing import draws, permutation, seed_of
from conformance.core.tensor import Array, Tensor

T = TypeVar("T")

# Index dtypes, each with how often it is drawn.
WIDE_INTEGERS = {"int32": 1, "int64": 1}
ANY_INTEGER = {"int32": 8, "int64": 8} | dict.fromkeys(
    ("int8", "int16", "uint8", "uint16", "uint32", "uint64"), 1
)
# Data dtypes that every runtime has kernels for, so that a missing one doesn't hide other faults.
EVERYDAY_DTYPES = {"float32": 16, "int32": 5, "int64": 4, "float16": 2, "bool": 1, "int8": 1, "uint8": 1}
LONG_AXES = (200, 300, 2051, 33_001, 66_001)  # past what 8 and 16 bits can count

_SMALL_SIZES = {0: 1, 1: 8, 2: 10, 3: 10, 4: 7, 5: 5, 7: 3, 8: 2}
# Around the widths of vectors, and the limits of 8-bit indices.
_LONG_SIZES = (15, 16, 17, 31, 33, 64, 65, 127, 128, 129, 255, 257)


@dataclass(frozen=True)
class Sketch:
    """The shapes and attributes of a valid call. The fuzzer adds values and constants."""

    data_shapes: list[list[int]]
    index_shape: list[int]  # of the condition, for a select; of the whole vector, for split indices
    attrs: dict[str, Any] = field(default_factory=dict)
    index_dtype: str = ""  # if the op doesn't leave it to `Movement.draw`


class DrawnCall:
    """A call to put beside a tensor. Any arg that isn't that very tensor becomes a new input."""

    def __init__(self, *args: Tensor, **attrs: Any) -> None:
        self.args, self.attrs = args, attrs


def tensor_of(values: Any, dtype: str) -> Tensor:
    """Returns the values in a dtype, wrapped or rounded if they must be."""
    array = np.asarray(values)
    with np.errstate(all="ignore"):
        numbers = array.astype(np.float64) if array.dtype == object else array
        return Tensor.of(numbers.astype(dtypes.to_numpy(dtype)))


def int64(values: Any) -> Tensor:
    """Returns a shape, axes or the like as an arg."""
    return Tensor.of(np.array(values, np.int64))


class Dice:
    """Draws that are the same on every machine and in every release of Python and NumPy."""

    def __init__(self, *seed: str | int) -> None:
        self._seed, self._throws = seed, itertools.count()

    def between(self, low: int, high: int) -> int:
        """Draws an integer. Both ends are included."""
        return low + seed_of(*self._seed, next(self._throws)) % (high - low + 1)

    def one_in(self, count: int) -> bool:
        return self.between(1, count) == 1

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.pick([item for item, weight in weights.items() for _ in range(weight)])

    def size(self, least: int = 0) -> int:
        """Draws an axis's size: mostly small, now and then 0 or around a vector's width."""
        return max(least, self.pick(_LONG_SIZES) if self.one_in(12) else self.weighted(_SMALL_SIZES))

    def shape(self, least_rank: int = 0, most_rank: int = 3) -> list[int]:
        """Draws a shape, which now and then has one axis more than `most_rank`."""
        rank = self.between(least_rank, most_rank) + int(self.one_in(10))
        return [self.size() for _ in range(rank)]

    def narrowed(self, shape: Sequence[int]) -> list[int]:
        """Draws a shape that broadcasts to `shape`."""
        if self.one_in(2):
            return list(shape)
        return [1 if self.one_in(3) else size for size in shape[self.between(0, len(shape)) :]]

    def axis(self, axis: int, rank: int) -> int:
        """Returns the axis, now and then counted from the end."""
        return axis - rank if self.one_in(3) else axis

    def order(self, count: int) -> list[int]:
        """Draws a permutation."""
        return list(permutation(count, self.between(0, 2**32)).tolist())

    def integers(self, shape: Sequence[int], bound: int) -> Array:
        """Draws int64 values from 0 up to `bound`."""
        return draws(math.prod(shape), bound, self.between(0, 2**32)).reshape(shape)

    def tensor(self, dtype: str, shape: Sequence[int]) -> Tensor:
        """Draws integers that mostly differ, are never zero, and are small enough for exact arithmetic."""
        if dtype == "bool":
            return Tensor.of(self.integers(shape, 2) == 1)
        size = math.prod(shape)
        values = np.array(self.order(2 * size + 4)[:size], np.int64).reshape(shape)
        if dtypes.to_numpy(dtype).itemsize < 4 or self.one_in(2):
            values %= 30  # so that they can be quantised to 8 bits
        signs = 1 if dtype in dtypes.UNSIGNED else 1 - 2 * self.integers(shape, 2)
        return tensor_of((values + 1) * signs, dtype)


def draw_jax_mode(dice: Dice, other_mode: str) -> dict[str, Any]:
    """Draws `mode` and `fill_value` for one of JAX's gathers."""
    mode = dice.weighted({"clip": 3, "fill": 3, other_mode: 1})
    if mode == "fill" and dice.one_in(2):
        return {"mode": mode, "fill_value": dice.pick((0, 1, 7))}
    return {"mode": mode}
