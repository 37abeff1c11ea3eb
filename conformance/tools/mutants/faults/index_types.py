"""Faults that come of the indices' dtype."""

import numpy as np

from conformance.core.tensor import Array
from conformance.ops.movement import flat_position
from conformance.tools.mutants.mutant import (
    ALONG_AXIS,
    ANY_INDEX_DTYPE,
    BOUNDED,
    GATHERS,
    JAX_GATHERS,
    ONNX_GATHERS,
    STABLEHLO_GATHER,
    TAKE,
    TAKE_ALONG_AXIS,
    WINDOWS,
    fault,
)
from conformance.tools.mutants.site import Site


def _in_index_dtype(site: Site, numbers: Array) -> Array:
    return np.asarray(numbers).astype(site.indices.dtype).astype(np.int64)


@fault(*BOUNDED)
def index_cut_to_int32(site: Site) -> Array | None:
    """Keeps the low 32 bits of a 64-bit index."""
    return site.read(site.indices.astype(np.int32)) if site.indices.itemsize == 8 else None


@fault(*JAX_GATHERS, STABLEHLO_GATHER, "openvino.Gather")
def uint64_index_cast_to_int64(site: Site) -> Array | None:
    """Casts a uint64 index to int64 before the bounds check, so 2^64-1 becomes -1."""
    return site.read(site.indices.astype(np.int64)) if site.indices.dtype == np.uint64 else None


@fault(*ANY_INDEX_DTYPE)
def unsigned_index_sign_extended(site: Site) -> Array | None:
    """Loads a uint8 or uint16 index as a signed one."""
    narrow = site.indices.dtype in (np.uint8, np.uint16)
    return site.read(site.indices.astype(f"i{site.indices.itemsize}")) if narrow else None


@fault(*ANY_INDEX_DTYPE)
def signed_index_zero_extended(site: Site) -> Array | None:
    """Loads an int8 or int16 index as an unsigned one."""
    narrow = site.indices.dtype in (np.int8, np.int16)
    return site.read(site.indices.astype(f"u{site.indices.itemsize}")) if narrow else None


@fault(TAKE, TAKE_ALONG_AXIS, "openvino.Gather", "openvino.GatherND")
def wraps_in_index_dtype(site: Site) -> Array | None:
    """Adds n to a negative index in the index's own dtype, which overflows on a long axis."""
    if site.policy.negative != "wrap" or site.policy.outside == "modulo":
        return None
    indices = site.wide_indices
    wrapped = np.where(indices < 0, _in_index_dtype(site, indices + site.extents), indices)
    return site.read(wrapped, negative="outside")


@fault(*JAX_GATHERS, STABLEHLO_GATHER, "openvino.Gather")
def bound_in_index_dtype(site: Site) -> Array | None:
    """Casts the last valid position to the index's dtype before comparing."""
    last = _in_index_dtype(site, site.extents - 1)
    beyond = (site.wide_indices > last) & (last != site.extents - 1)
    stand_in = np.maximum(last, 0) if site.policy.outside == "clamp" else site.extents
    return site.read(np.where(beyond, stand_in, site.wide_indices)) if beyond.any() else None


@fault(*ANY_INDEX_DTYPE)
def offsets_in_index_dtype(site: Site) -> Array:
    """Computes the flat offset in the index's dtype."""
    return site.read_at(_in_index_dtype(site, site.sources))


@fault(*WINDOWS, TAKE_ALONG_AXIS, "openvino.Gather", "openvino.GatherND")
def batch_counter_in_index_dtype(site: Site) -> Array | None:
    """Joins the batch position to the index in the index's dtype, which overflows on a long batch."""
    rank, attrs = site.data[0].ndim, site.attrs
    if site.step.op in WINDOWS:
        batch = list(attrs.dimension_numbers.operand_batching_dims)
    elif site.step.op == TAKE_ALONG_AXIS:
        batch = [] if attrs.axis is None else [d for d in range(rank) if d != attrs.axis % rank]
    else:
        batch = list(range(attrs.batch_dims + site.indices.ndim * (attrs.batch_dims < 0)))
    if not batch:
        return None
    at = [_in_index_dtype(site, c) if d in batch else c for d, c in enumerate(site.source_coordinates())]
    return site.read_at(np.asarray(flat_position(at, site.data[0].shape)))


@fault(*ALONG_AXIS)
def only_int64_wraps(site: Site) -> Array | None:
    """Wraps negative indices in the int64 kernel alone."""
    return site.read(negative="outside") if site.indices.dtype == np.int32 else None


@fault(TAKE, TAKE_ALONG_AXIS, *ONNX_GATHERS, "openvino.Gather")
def bounds_by_absolute_value(site: Site) -> Array | None:
    """Checks the absolute value of an index, which overflows at the dtype's minimum."""
    if site.indices.dtype not in (np.int32, np.int64):
        return None
    return site.read(np.where(site.indices == np.iinfo(site.indices.dtype).min, 0, site.indices))


@fault(*GATHERS)
def indices_through_float16(site: Site) -> Array:
    """Holds indices as float16, which rounds those above 2048."""
    indices = site.wide_indices
    held = np.clip(indices, -65504, 65504).astype(np.float16).astype(np.int64)
    return site.read(np.where((indices >= -site.extents) & (indices < site.extents), held, indices))
