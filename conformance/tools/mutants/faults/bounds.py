"""Faults with negative and out-of-range indices, and with the fill."""

import numpy as np

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.tools.mutants.mutant import (
    BOUNDED,
    GATHERS,
    JAX_GATHERS,
    ONNX_GATHERS,
    STABLEHLO_GATHER,
    TAKE,
    TAKE_ALONG_AXIS,
    WINDOWS,
    WRAPPING,
    fault,
)
from conformance.tools.mutants.site import Crashed, Site


@fault(*WRAPPING)
def negative_not_wrapped(site: Site) -> Array:
    """Treats a negative index as out of range."""
    return site.read(negative="outside")


@fault(*WINDOWS, TAKE)
def negative_wrapped(site: Site) -> Array:
    """Counts a negative index from the end, where the contract clamps or fills it."""
    return site.read(negative="wrap")


@fault(*WRAPPING)
def lower_bound_exclusive(site: Site) -> Array:
    """Treats -n as out of range."""
    indices = site.wide_indices
    return site.read(np.where(indices == -site.extents, site.extents, indices))


@fault(TAKE, TAKE_ALONG_AXIS, *ONNX_GATHERS, "openvino.Gather")
def wrapped_twice(site: Site) -> Array | None:
    """Adds n to a negative index in the converter and again in the kernel, so -n-1 is in range."""
    indices = site.wide_indices
    return site.read(indices + (indices < 0) * site.extents) if site.policy.negative == "wrap" else None


@fault(*BOUNDED)
def upper_bound_inclusive(site: Site) -> Array:
    """Lets index n through the bounds check, and reads on into the start of a row."""
    return site.read(np.where(site.wide_indices == site.extents, 0, site.wide_indices))


@fault(*GATHERS)
def last_position_excluded(site: Site) -> Array:
    """Checks or clamps against a bound that is one too low."""
    indices, extents = site.wide_indices, site.extents
    if site.policy.outside == "clamp":
        return site.read(np.minimum(indices, np.maximum(extents - 2, 0)))
    return site.read(np.where(indices == extents - 1, extents, indices))


@fault(*BOUNDED)
def lower_bound_unchecked(site: Site) -> None:
    """Checks only the upper bound, and reads before the buffer."""
    indices, outside = site.wide_indices, site.policy.outside
    refused = outside == "refuse" and (indices >= site.extents).any()
    if (indices < -site.extents).any() and outside != "modulo" and not refused:
        raise Crashed("read outside the buffer")


@fault(*JAX_GATHERS, *ONNX_GATHERS, "openvino.Gather")
def always_clamps(site: Site) -> Array:
    """Clamps an index that should give the fill or an error."""
    return site.read(outside="clamp")


@fault(*JAX_GATHERS, STABLEHLO_GATHER, *ONNX_GATHERS)
def zeros_out_of_range(site: Site) -> Array | None:
    """Gives zeros for an index that should be clamped or refused, as OpenVINO's Gather does."""
    return None if site.policy.outside == "fill" else site.read(outside="fill", fill=0)


@fault(*JAX_GATHERS, STABLEHLO_GATHER, "openvino.Gather")
def refuses_out_of_range(site: Site) -> Array | None:
    """Raises an error for an index that should be clamped or filled, as ONNX's Gather does."""
    return site.read(outside="refuse")


@fault(*BOUNDED)
def index_modulo_length(site: Site) -> Array:
    """Wraps with a remainder, which brings every index into range."""
    return site.read(outside="modulo")


@fault(TAKE)
def wrap_mode_wraps_once(site: Site) -> Array | None:
    """Adds or subtracts n once in mode wrap, in place of a remainder."""
    indices = site.wide_indices
    once = indices - (indices >= site.extents) * site.extents
    return site.read(once, outside="clamp") if site.attrs.mode == "wrap" else None


@fault(TAKE_ALONG_AXIS)
def clips_before_wrapping(site: Site) -> Array | None:
    """Sends a negative index to 0 in mode clip, as take does."""
    return site.read(negative="outside") if site.attrs.mode == "clip" else None


@fault(*ONNX_GATHERS)
def checks_first_index_only(site: Site) -> Array:
    """Loses the error for any index but the first, and clamps it."""
    first, extent = site.wide_indices.flat[0], site.extents.flat[0]
    return site.read(outside="clamp") if -extent <= first < extent else site.answer


@fault(*WRAPPING)
def wraps_by_first_axis(site: Site) -> Array | None:
    """Wraps a negative index by the length of the data's first axis."""
    indices, shape = site.wide_indices, site.data[0].shape
    if site.policy.negative != "wrap" or not shape or getattr(site.attrs, "axis", 0) is None:
        return None
    return site.read(indices + (indices < 0) * shape[0], negative="outside")


@fault(*WINDOWS, "onnx.GatherND")
def one_bound_for_all_components(site: Site) -> None:
    """Checks every component of an index vector against the largest of their bounds."""
    indices, largest = site.wide_indices, site.extents.max(initial=0)
    refused = site.policy.outside == "refuse" and ((indices >= largest) | (indices < -site.extents)).any()
    if ((indices >= site.extents) & (indices < largest)).any() and not refused:
        raise Crashed("read outside the axis")


@fault(*JAX_GATHERS)
def default_fill_is_zero(site: Site) -> Array | None:
    """Fills with zero when no fill_value is given."""
    return site.read(fill=0) if site.attrs.fill_value is None else None


@fault(*JAX_GATHERS)
def fill_value_ignored(site: Site) -> Array:
    """Always fills with the dtype's default."""
    return site.read_with(fill_value=None)


@fault(*JAX_GATHERS)
def zero_fill_value_ignored(site: Site) -> Array:
    """Tests fill_value for truth, so that 0 means the default."""
    return site.read_with(fill_value=site.attrs.fill_value or None)


@fault(*JAX_GATHERS)
def unsigned_fill_is_minimum(site: Site) -> Array | None:
    """Fills unsigned and bool data with the dtype's minimum, as it does signed data."""
    unsigned = site.dtype in ("bool", *dtypes.UNSIGNED)
    return site.read(fill=0) if unsigned and site.attrs.fill_value is None else None
