"""What a contract does with an index that is negative or out of range."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import Rule
from conformance.core.tensor import Array, format_index
from conformance.ops.base import NoAnswer, Refused, Unmodelled

INDEX_RANGE = Rule("index-range", "every index is within its axis")
NEGATIVE_INDEX = Rule("negative-index", "this version of the op doesn't say what a negative index means")
NOTHING_TO_CLAMP_TO = Rule("empty-axis", "an empty axis has no element to take")

_INT64_MAX = 2**63 - 1


@dataclass(frozen=True)
class IndexSpace:
    """Where an op's indices may point."""

    extents: tuple[int, ...]  # how many values are in range, for each component of an index vector
    vector_axis: int | None = None  # the axis of the indices that holds the components, if there is one
    sorted: bool = False
    unique: bool = False

    def extents_for(self, indices: Array) -> Array:
        """The extents, shaped to broadcast against the indices."""
        shape = [-1 if axis == self.vector_axis else 1 for axis in range(indices.ndim)]
        return np.array(self.extents, np.int64).reshape(shape)


@dataclass(frozen=True)
class IndexPolicy:
    negative: Literal["wrap", "outside", "undefined"]  # for indices in [-n, -1]
    outside: Literal["clamp", "fill", "modulo", "refuse", "undefined"]

    def resolve(self, index: int, extent: int) -> int | None:
        """The position that an index reads, or None for the fill."""
        if self.negative == "wrap" and -extent <= index < 0:
            index += extent
        if 0 <= index < extent:
            return index
        if self.outside == "clamp":
            return max(0, min(index, extent - 1))
        if self.outside == "modulo":
            return index % extent
        return None

    def resolve_all(self, indices: Array, extents: Array | int) -> tuple[Array, Array]:
        """`resolve` for a whole tensor: positions that are in range, and where the fill replaces them."""
        if self.outside == "modulo":
            wide = np.uint64 if indices.dtype == np.uint64 else np.int64
            indices = np.asarray(indices.astype(wide) % np.maximum(extents, 1).astype(wide))
        positions = to_int64(indices)
        if self.negative == "wrap":
            positions = positions + np.where(positions < 0, extents, 0)
        clamped = np.maximum(np.minimum(positions, extents - 1), 0)
        outside = (positions < 0) | (positions >= extents)
        return np.asarray(clamped), np.asarray(outside & (self.outside not in ("clamp", "modulo")))

    def check(self, indices: Array, space: IndexSpace) -> None:
        """Raises if the contract forbids an index or leaves it open, even one that nothing reads."""
        if self.outside == "fill" or not indices.size:
            return
        if self.outside in ("clamp", "modulo"):
            if 0 in space.extents:
                raise NoAnswer(NOTHING_TO_CLAMP_TO, "there are indices, and no position for them")
            return
        wide, extents = to_int64(indices), space.extents_for(indices)
        outside = (wide < (0 if self.negative == "outside" else -extents)) | (wide >= extents)
        if outside.any():
            problem = Refused if self.outside == "refuse" else NoAnswer
            raise problem(INDEX_RANGE, _describe_first(outside, indices, extents))
        if self.negative == "undefined" and (wide < 0).any():
            raise NoAnswer(NEGATIVE_INDEX, _describe_first(wide < 0, indices, extents))


def _describe_first(wrong: Array, indices: Array, extents: Array) -> str:
    position = tuple(np.argwhere(wrong)[0].tolist())
    extent = np.broadcast_to(extents, indices.shape)[position]
    return f"index {indices[position]} at {format_index(position)} has {extent} positions to choose from"


def to_int64(indices: Array) -> Array:
    """Without wrapping: a huge unsigned index stays out of range."""
    if indices.dtype == np.uint64:
        indices = np.minimum(indices, np.uint64(_INT64_MAX))
    return np.asarray(indices, np.int64)


def jax_fill(dtype: str, fill_value: Any) -> Array:
    """JAX's `fill_value` as an element, or its default for the dtype."""
    if dtype in dtypes.INEXACT:
        default: float = np.nan
    else:
        low, high = dtypes.integer_limits(dtype)
        default = low if dtype in dtypes.SIGNED else high
    fill = default if fill_value is None else fill_value
    if not _holds(dtype, fill):
        raise Unmodelled(f"{dtype} can't hold the fill_value {fill}")
    convert = complex if dtype in dtypes.COMPLEX else float if dtype in dtypes.FLOATS else int
    return np.array(convert(fill), dtypes.to_numpy(dtype))


def _holds(dtype: str, number: Any) -> bool:
    if isinstance(number, complex) and dtype not in dtypes.COMPLEX:
        return False
    if dtype not in dtypes.INEXACT:
        low, high = dtypes.integer_limits(dtype)
        return bool(low <= number <= high and number == int(number))
    largest = float(dtypes.float_info(dtype).max)
    has_infinity = dtype != "float8_e4m3fn"
    return not any(
        abs(part) > largest and not (has_infinity and abs(part) == float("inf"))
        for part in (number.real, number.imag)
    )
