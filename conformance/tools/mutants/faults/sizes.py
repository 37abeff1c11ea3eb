"""Faults that show only at some sizes: empty, 1, past a vector or a thread's share, or dynamic."""

import math

import numpy as np

from conformance.core.tensor import Array
from conformance.ops.movement import flat_position
from conformance.tools.mutants.mutant import (
    ALONG_AXIS,
    BRANCHES,
    EVERY_OP,
    GATHERS,
    SLICES,
    TUPLES,
    WINDOWS,
    WRAPPING,
    fault,
)
from conformance.tools.mutants.site import Aborted, Crashed, Site

_LANES = 16  # float32 in an AVX-512 register
_PARALLEL_FROM = 2**15  # elements; PyTorch's grain size


def _zeroed_from(site: Site, start: int) -> Array:
    result = site.answer.flatten()
    result[start:] = 0
    return result.reshape(site.shape)


@fault(*GATHERS, scope="empty")
def no_indices_divides_by_zero(site: Site) -> None:
    """Divides by the number of indices."""
    if not site.indices.size:
        raise Crashed("division by zero")


@fault(*WINDOWS, *SLICES, *TUPLES, scope="empty")
def empty_slices_divide_by_zero(site: Site) -> None:
    """Divides by the size of a slice, when there are indices and each takes nothing."""
    if site.indices.size:
        raise Crashed("division by zero")


@fault(*EVERY_OP, scope="empty")
def empty_result_loses_shape(site: Site) -> Array:
    """Returns early with shape [0] when the result has no elements."""
    return site.answer.reshape(0)


@fault(*ALONG_AXIS, scope="empty")
def empty_axis_refused(site: Site) -> None:
    """Refuses an empty axis even when no index reads it."""
    if not site.extents.all():
        raise Aborted("the axis is empty")


@fault(*BRANCHES, scope="empty")
def broadcast_takes_larger_size(site: Site) -> Array | None:
    """Broadcasts by the larger of two sizes, so 0 with 1 gives 1."""
    shapes = [(1,) * (len(site.shape) - arg.rank) + arg.shape for arg in site.args]
    return np.zeros(np.max(shapes, axis=0), site.answer.dtype)


@fault(*ALONG_AXIS)
def unit_axis_gather_removed(site: Site) -> Array | None:
    """Removes a gather along an axis of size 1, however many indices there are."""
    return site.data[0] if site.extents.item() == 1 and len(site.shape) == site.data[0].ndim else None


@fault(*EVERY_OP)
def leading_unit_axis_squeezed(site: Site) -> Array | None:
    """Drops a leading axis of size 1, taking it for a batch that it added itself."""
    return site.answer[0] if len(site.shape) > 1 and site.shape[0] == 1 else None


@fault(*EVERY_OP)
def four_axes_at_most(site: Site) -> None:
    """Has loops for four axes, and fails on more."""
    if max(len(site.shape), *(arg.rank for arg in site.args)) > 4:
        raise Aborted("unsupported rank")


@fault(*EVERY_OP)
def vector_tail_dropped(site: Site) -> Array | None:
    """Writes whole vectors of 16 elements once there is one, and forgets the remainder."""
    size = math.prod(site.shape)
    return _zeroed_from(site, size - size % _LANES) if size > _LANES else None


@fault(*WRAPPING)
def vector_loop_does_not_wrap(site: Site) -> Array | None:
    """Wraps negative indices in the scalar tail, and not in the loop over vectors of 16."""
    indices = site.wide_indices
    in_vector = np.arange(indices.size).reshape(indices.shape) < indices.size - indices.size % _LANES
    wraps = site.policy.negative == "wrap" and site.policy.outside != "modulo"
    return site.read(np.where(in_vector & (indices < 0), site.extents, indices)) if wraps else None


@fault(*WINDOWS, *SLICES, *TUPLES)
def long_rows_cut_short(site: Site) -> Array | None:
    """Copies a contiguous row through a buffer of 256 bytes, once."""
    room = 256 // site.data[0].itemsize
    if not site.shape or site.shape[-1] <= room or (np.diff(site.sources) != 1).all():
        return None
    result = site.answer.copy()
    result[(np.diff(site.sources) == 1).all(axis=-1), room:] = 0
    return result


@fault(*EVERY_OP)
def second_thread_starts_at_zero(site: Site) -> Array | None:
    """Splits 32,768 elements or more between two threads, and both read from the start."""
    size = math.prod(site.shape)
    return np.resize(site.answer.ravel()[: size // 2], site.shape) if size >= _PARALLEL_FROM else None


@fault(*EVERY_OP)
def threads_drop_remainder(site: Site) -> Array | None:
    """Splits 32,768 elements or more into eight equal shares, and forgets the remainder."""
    size = math.prod(site.shape)
    return _zeroed_from(site, size - size % 8) if size >= _PARALLEL_FROM else None


@fault(*SLICES)
def offsets_in_16_bits(site: Site) -> Array:
    """Holds flat offsets in 16 bits."""
    return site.read_at(site.sources % 2**16)


@fault(*WRAPPING)
def dynamic_axis_does_not_wrap(site: Site) -> Array | None:
    """Wraps negative indices only if shapes are known at compile time."""
    return site.read(negative="outside") if site.dynamic else None


@fault(*BRANCHES)
def dynamic_axes_do_not_broadcast(site: Site) -> None:
    """Assumes that a dynamic axis is never broadcast."""
    for name, arg in zip(site.step.args, site.args, strict=True):
        item = site.program.input(name)
        axes = item.dynamic if item and not item.constant else ()
        if any(arg.shape[axis] != site.shape[axis - arg.rank] for axis in axes):
            raise Aborted("the shapes differ")


@fault(*EVERY_OP)
def result_shape_from_first_run(site: Site) -> Array | None:
    """Keeps the result's shape from the first run of a dynamic program."""
    return np.resize(site.answer, site.first_run.shape) if site.first_run else None


@fault(*GATHERS)
def bounds_from_first_run(site: Site) -> Array | None:
    """Keeps the axis's length from the first run of a dynamic program, and clamps to it."""
    if site.first_run is None or (site.first_run.extents >= site.extents).all():
        return None
    return site.read(np.minimum(site.wide_indices, site.first_run.extents - 1))


@fault(*GATHERS)
def strides_from_first_run(site: Site) -> Array | None:
    """Keeps the data's strides from the first run of a dynamic program."""
    if site.first_run is None or site.data[0].ndim < 2:
        return None
    return site.read_at(np.asarray(flat_position(site.source_coordinates(), site.first_run.args[0].shape)))
