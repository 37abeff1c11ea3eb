"""A table stored as small integers, with a scale and a zero point for each block along one axis."""

from dataclasses import dataclass

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import Rule
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape
from conformance.ops.base import NoAnswer
from conformance.ops.lowering.builder import Builder
from conformance.ops.neighbours.exactness import exactly

POSITIVE_SCALE = Rule(
    "positive-scale", "with any other scale, the order of the arithmetic decides a zero's sign"
)


@dataclass(frozen=True)
class Blocks:
    """The table's parts, with one element for each number."""

    integers: Array
    scales: Array
    zero_points: Array  # of the scales' shape
    axis: int
    size: int

    def table(self) -> Array:
        """Returns (integers - zero point) * scale. Raises NoAnswer if a runtime could round it."""
        dtype = dtypes.name_of(self.scales.dtype)
        blocks = np.arange(self.integers.shape[self.axis]) // self.size
        scales = self.scales.astype(np.float64).take(blocks, self.axis)
        zero_points = self.zero_points.take(blocks, self.axis)
        if not ((scales > 0) & np.isfinite(scales)).all():
            raise NoAnswer(POSITIVE_SCALE, "a scale is 0, negative or not finite")
        for part in (self.integers, zero_points):  # a runtime may multiply before it subtracts
            exactly(part * scales, dtype)
        return exactly((self.integers - zero_points) * scales, dtype)


def unpacked(stored: Array, per_element: int) -> Array:
    """Returns the numbers that the elements hold, along the last axis and the lowest bits first."""
    numbers = stored.astype(np.int64)
    if per_element == 1:
        return numbers
    bits = 8 // per_element
    parts = numbers[..., None] >> np.arange(0, 8, bits) & (2**bits - 1)
    return np.asarray(parts.reshape(*stored.shape[:-1], stored.shape[-1] * per_element))


def exact_scales(dtype: str, shape: Shape) -> Array:
    """Returns varied scales whose product with any 8-bit integer is exact in the dtype."""
    if dtype == "float32":
        series = [(2049 + 106 * k) / 2048 for k in range(19)]  # float16 holds none of them
    elif dtype == "float16":
        series = [odd / 2**shift for shift in range(5) for odd in (1, 3, 5, 7)][1:]
    else:
        series = [2.0**power for power in range(-3, 4)]
    # Each count is a prime, so that rows and blocks seldom line up with it.
    places = np.arange(np.prod(shape, dtype=int)).reshape(shape) * 5 % len(series)
    return np.asarray(np.take(series, places)).astype(dtypes.to_numpy(dtype))


def lower_numbers(g: Builder, stored: Value, per_element: int, dtype: str) -> Value:
    """Adds what `unpacked` does, for a static shape. The result is in `dtype`."""
    if per_element == 1:
        return g.cast(stored, dtype)
    of_each_byte = unpacked(np.arange(256).reshape(256, 1), per_element).astype(dtypes.to_numpy(dtype))
    parts = g.gather(g.constant(of_each_byte), g.cast(stored, "int64"), 0)
    return g.reshape(parts, (*stored.sizes[:-1], stored.sizes[-1] * per_element))


def lower_table(
    g: Builder, numbers: Value, scales: Value, zero_points: Value | None, axis: int, size: int
) -> Value:
    """Adds what `Blocks.table` does. Whole blocks get an axis of their own, as in exported models."""
    shape = numbers.sizes
    whole = shape[axis] % size == 0

    def spread(setting: Value) -> Value:
        if not setting.rank:
            return setting
        if whole:
            return g.unsqueeze(setting, [axis + 1])
        return g.gather(setting, g.integers(np.arange(shape[axis]) // size), axis)

    if whole:
        numbers = g.reshape(numbers, (*shape[:axis], shape[axis] // size, size, *shape[axis + 1 :]))
    if zero_points:
        numbers = g.binary("sub", numbers, spread(zero_points))
    return g.reshape(g.binary("mul", numbers, spread(scales)), shape)
