"""Faults with negative and out-of-range indices, with the fill, and with the indices' dtype."""

import numpy as np

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.ops.faults import (
    BOUNDED,
    WRAPS,
    either,
    fault,
    has_attr,
    has_policy,
    is_gather,
    takes_narrow_indices,
)
from conformance.ops.kinds.along_axis import AlongAxis
from conformance.ops.kinds.elements import ElementGather
from conformance.ops.kinds.windows import WindowGather
from conformance.ops.site import Crashed, Site


@fault(WRAPS)
def negative_not_wrapped(site: Site) -> Array:
    """Treats a negative index as out of range."""
    return site.read(negative="outside")


@fault(has_policy("clamp", "fill", negative="outside"))
def negative_wrapped(site: Site) -> Array:
    """Counts a negative index from the end, where the contract clamps or fills it."""
    return site.read(negative="wrap")


@fault(WRAPS)
def lower_bound_exclusive(site: Site) -> Array:
    """Treats -n as out of range."""
    indices = site.wide_indices
    return site.read(np.where(indices == -site.lengths, site.extents, indices))


@fault(has_policy("clamp", "fill", "refuse", negative="wrap"))
def wrapped_twice(site: Site) -> Array | None:
    """Adds n to a negative index in the converter and again in the kernel, so -n-1 is in range."""
    indices = site.wide_indices
    return (
        site.read(np.where(indices < 0, indices + site.lengths, indices))
        if site.policy.negative == "wrap"
        else None
    )


@fault(BOUNDED)
def upper_bound_inclusive(site: Site) -> Array:
    """Lets index n through the bounds check, and reads on into the start of a row."""
    return site.read(np.where(site.wide_indices == site.extents, 0, site.wide_indices))


@fault(is_gather)
def last_position_excluded(site: Site) -> Array:
    """Checks or clamps against a bound that is one too low."""
    indices, extents = site.wide_indices, site.extents
    if site.policy.outside == "clamp":
        return site.read(np.minimum(indices, np.maximum(extents - 2, 0)))
    return site.read(np.where(indices == extents - 1, extents, indices))


@fault(BOUNDED)
def lower_bound_unchecked(site: Site) -> None:
    """Checks only the upper bound, and reads before the buffer."""
    indices, outside = site.wide_indices, site.policy.outside
    refused = outside == "refuse" and (indices >= site.extents).any()
    if (indices < -site.lengths).any() and outside != "modulo" and not refused:
        raise Crashed("read outside the buffer")


@fault(has_policy("fill", "refuse"))
def always_clamps(site: Site) -> Array:
    """Clamps an index that should give the fill or an error."""
    return site.read(outside="clamp")


@fault(has_policy("clamp", "refuse"))
def zeros_out_of_range(site: Site) -> Array | None:
    """Gives zeros for an index that should be clamped or refused, as OpenVINO's Gather does."""
    return None if site.policy.outside == "fill" else site.read(outside="fill", fill=0)


@fault(has_policy("clamp", "fill"))
def refuses_out_of_range(site: Site) -> Array | None:
    """Raises an error for an index that should be clamped or filled, as ONNX's Gather does."""
    return site.read(outside="refuse")


@fault(BOUNDED)
def index_modulo_length(site: Site) -> Array:
    """Wraps with a remainder, which brings every index into range."""
    return site.read(outside="modulo")


@fault(has_policy("modulo"))
def wrap_mode_wraps_once(site: Site) -> Array | None:
    """Adds or subtracts n once in mode wrap, in place of a remainder."""
    indices = site.wide_indices
    once = np.where(indices >= site.extents, indices - site.extents, indices)
    return site.read(once, outside="clamp") if site.policy.outside == "modulo" else None


@fault(has_policy("clamp", negative="wrap"), has_attr("mode"))
def clips_before_wrapping(site: Site) -> Array | None:
    """Sends a negative index to 0 in mode clip, as take does."""
    return site.read(negative="outside") if site.policy.outside == "clamp" else None


@fault(has_policy("refuse"))
def checks_first_index_only(site: Site) -> Array:
    """Loses the error for any index but the first, and clamps it."""
    first, extent = site.wide_indices.flat[0], site.extents.flat[0]
    return site.read(outside="clamp") if -extent <= first < extent else site.answer


@fault(WRAPS)
def wraps_by_first_axis(site: Site) -> Array | None:
    """Wraps a negative index by the length of the data's first axis."""
    indices, shape = site.wide_indices, site.data[0].shape
    if site.policy.negative != "wrap" or not site.indexed_axes:
        return None
    return site.read(np.where(indices < 0, indices + shape[0], indices), negative="outside")


@fault(BOUNDED, lambda op: op.has_index_vectors)
def one_bound_for_all_components(site: Site) -> None:
    """Checks every component of an index vector against the largest of their bounds."""
    indices, largest = site.wide_indices, site.extents.max(initial=0)
    refused = site.policy.outside == "refuse" and ((indices >= largest) | (indices < -site.extents)).any()
    if ((indices >= site.extents) & (indices < largest)).any() and not refused:
        raise Crashed("read outside the axis")


@fault(has_attr("fill_value"))
def default_fill_is_zero(site: Site) -> Array | None:
    """Fills with zero when no fill_value is given."""
    return site.read(fill=0) if site.attrs.fill_value is None else None


@fault(has_attr("fill_value"))
def fill_value_ignored(site: Site) -> Array:
    """Always fills with the dtype's default."""
    return site.read_with(fill_value=None)


@fault(has_attr("fill_value"))
def zero_fill_value_ignored(site: Site) -> Array:
    """Tests fill_value for truth, so that 0 means the default."""
    return site.read_with(fill_value=site.attrs.fill_value or None)


@fault(has_attr("fill_value"))
def unsigned_fill_is_minimum(site: Site) -> Array | None:
    """Fills unsigned and bool data with the dtype's minimum, as it does signed data."""
    unsigned = site.dtype in ("bool", *dtypes.UNSIGNED)
    return site.read(fill=0) if unsigned and site.attrs.fill_value is None else None


def _in_index_dtype(site: Site, numbers: Array) -> Array:
    return np.asarray(numbers).astype(site.indices.dtype).astype(np.int64)


@fault(BOUNDED)
def index_cut_to_int32(site: Site) -> Array | None:
    """Keeps the low 32 bits of a 64-bit index."""
    return site.read(site.indices.astype(np.int32)) if site.indices.itemsize == 8 else None


@fault(BOUNDED, takes_narrow_indices)
def uint64_index_cast_to_int64(site: Site) -> Array | None:
    """Casts a uint64 index to int64 before the bounds check, so 2^64-1 becomes -1."""
    return site.read(site.indices.astype(np.int64)) if site.indices.dtype == np.uint64 else None


@fault(takes_narrow_indices)
def unsigned_index_sign_extended(site: Site) -> Array | None:
    """Loads a uint8 or uint16 index as a signed one."""
    narrow = site.indices.dtype in (np.uint8, np.uint16)
    return site.read(site.indices.astype(f"i{site.indices.itemsize}")) if narrow else None


@fault(takes_narrow_indices)
def signed_index_zero_extended(site: Site) -> Array | None:
    """Loads an int8 or int16 index as an unsigned one."""
    narrow = site.indices.dtype in (np.int8, np.int16)
    return site.read(site.indices.astype(f"u{site.indices.itemsize}")) if narrow else None


@fault(WRAPS, takes_narrow_indices)
def wraps_in_index_dtype(site: Site) -> Array | None:
    """Adds n to a negative index in the index's own dtype, which overflows on a long axis."""
    if site.policy.negative != "wrap" or site.policy.outside == "modulo":
        return None
    indices = site.wide_indices
    wrapped = np.where(indices < 0, _in_index_dtype(site, indices + site.lengths), indices)
    return site.read(wrapped, negative="outside")


@fault(BOUNDED, takes_narrow_indices)
def bound_in_index_dtype(site: Site) -> Array | None:
    """Casts the last valid position to the index's dtype before comparing."""
    last = _in_index_dtype(site, site.extents - 1)
    beyond = (site.wide_indices > last) & (last != site.extents - 1)
    stand_in = np.maximum(last, 0) if site.policy.outside == "clamp" else site.extents
    return site.read(np.where(beyond, stand_in, site.wide_indices)) if beyond.any() else None


@fault(takes_narrow_indices)
def offsets_in_index_dtype(site: Site) -> Array:
    """Computes the flat offset in the index's dtype."""
    return site.read_at(_in_index_dtype(site, site.sources))


@fault(either(WindowGather, ElementGather, has_attr("batch_dims")), takes_narrow_indices)
def batch_counter_in_index_dtype(site: Site) -> Array | None:
    """Joins the batch position to the index in the index's dtype, which overflows on a long batch."""
    return site.read_moved(site.batch_axes, lambda counter: _in_index_dtype(site, counter))


@fault(WRAPS, AlongAxis)
def only_int64_wraps(site: Site) -> Array | None:
    """Wraps negative indices in the int64 kernel alone."""
    return site.read(negative="outside") if site.indices.dtype == np.int32 else None


@fault(has_policy("fill", "refuse", negative="wrap"))
def bounds_by_absolute_value(site: Site) -> Array | None:
    """Checks the absolute value of an index, which overflows at the dtype's minimum."""
    if site.indices.dtype not in (np.int32, np.int64):
        return None
    return site.read(np.where(site.indices == np.iinfo(site.indices.dtype).min, 0, site.indices))


@fault(is_gather)
def indices_through_float16(site: Site) -> Array:
    """Holds indices as float16, which rounds those above 2048."""
    indices = site.wide_indices
    held = np.clip(indices, -65504, 65504).astype(np.float16).astype(np.int64)
    return site.read(np.where((indices >= -site.lengths) & (indices < site.extents), held, indices))
