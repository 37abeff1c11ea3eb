"""Faults that show only at some sizes: empty, 1, past a vector or a thread's share, or dynamic."""

import math
from typing import Any

import numpy as np

from conformance.core.tensor import Array
from conformance.ops.faults import WRAPS, either, fault, is_gather, is_select
from conformance.ops.kinds.elements import ElementGather
from conformance.ops.movement import Movement
from conformance.ops.site import Aborted, Crashed, Site

_LANES = 16  # float32 in an AVX-512 register
_PARALLEL_FROM = 2**15  # elements; PyTorch's grain size


def _takes_slices(op: Movement[Any]) -> bool:
    """Returns whether an index can take more than one element, or none."""
    return is_gather(op) and not isinstance(op, ElementGather)


def _zeroed_from(site: Site, start: int) -> Array:
    result = site.answer.flatten()
    result[start:] = 0
    return result.reshape(site.shape)


@fault(is_gather, scope="empty")
def no_indices_divides_by_zero(site: Site) -> None:
    """Divides by the number of indices."""
    if not site.indices.size:
        raise Crashed("division by zero")


@fault(_takes_slices, scope="empty")
def empty_slices_divide_by_zero(site: Site) -> None:
    """Divides by the size of a slice, when there are indices and each takes nothing."""
    if site.indices.size:
        raise Crashed("division by zero")


@fault(scope="empty")
def empty_result_loses_shape(site: Site) -> Array:
    """Returns early with shape [0] when the result has no elements."""
    return site.answer.reshape(0)


@fault(either(_takes_slices, is_select))
def scalar_result_has_rank_one(site: Site) -> Array | None:
    """Has no tensors of rank 0, and gives shape [1]."""
    return None if site.shape else site.answer.reshape(1)


@fault()
def leading_unit_axis_squeezed(site: Site) -> Array | None:
    """Drops a leading axis of size 1, taking it for a batch that it added itself."""
    return site.answer[0] if len(site.shape) > 1 and site.shape[0] == 1 else None


@fault()
def four_axes_at_most(site: Site) -> None:
    """Has loops for four axes, and fails on more."""
    if max(len(site.shape), *(arg.rank for arg in site.args)) > 4:
        raise Aborted("unsupported rank")


@fault()
def vector_tail_dropped(site: Site) -> Array | None:
    """Writes whole vectors of 16 elements once there is one, and forgets the remainder."""
    size = math.prod(site.shape)
    return _zeroed_from(site, size - size % _LANES) if size > _LANES else None


@fault(WRAPS)
def vector_loop_does_not_wrap(site: Site) -> Array | None:
    """Wraps negative indices in the scalar tail, and not in the loop over vectors of 16."""
    indices = site.wide_indices
    in_vector = np.arange(indices.size).reshape(indices.shape) < indices.size - indices.size % _LANES
    wraps = site.policy.negative == "wrap" and site.policy.outside != "modulo"
    return site.read(np.where(in_vector & (indices < 0), site.extents, indices)) if wraps else None


@fault(_takes_slices)
def long_rows_cut_short(site: Site) -> Array | None:
    """Copies a contiguous row through a buffer of 256 bytes, once."""
    room = 256 // site.data[0].itemsize
    if not site.shape or site.shape[-1] <= room or (np.diff(site.sources) != 1).all():
        return None
    result = site.answer.copy()
    result[(np.diff(site.sources) == 1).all(axis=-1), room:] = 0
    return result


@fault()
def second_thread_starts_at_zero(site: Site) -> Array | None:
    """Splits 32,768 elements or more between two threads, and both read from the start."""
    size = math.prod(site.shape)
    return np.resize(site.answer.ravel()[: size // 2], site.shape) if size >= _PARALLEL_FROM else None


@fault()
def threads_drop_remainder(site: Site) -> Array | None:
    """Splits 32,768 elements or more into eight equal shares, and forgets the remainder."""
    size = math.prod(site.shape)
    return _zeroed_from(site, size - size % 8) if size >= _PARALLEL_FROM else None


@fault(WRAPS)
def dynamic_axis_does_not_wrap(site: Site) -> Array | None:
    """Wraps negative indices only if shapes are known at compile time."""
    return site.read(negative="outside") if site.dynamic else None


@fault()
def result_shape_from_first_run(site: Site) -> Array | None:
    """Keeps the result's shape from the first run of a dynamic program."""
    return np.resize(site.answer, site.first_run.shape) if site.first_run else None


@fault(is_gather)
def bounds_from_first_run(site: Site) -> Array | None:
    """Keeps the axis's length from the first run of a dynamic program, and clamps to it."""
    if site.first_run is None or (site.first_run.extents >= site.extents).all():
        return None
    return site.read(np.minimum(site.wide_indices, site.first_run.extents - 1))


@fault(is_gather)
def strides_from_first_run(site: Site) -> Array | None:
    """Keeps the data's strides from the first run of a dynamic program."""
    if site.first_run is None or site.data[0].ndim < 2:
        return None
    return site.read_as_shape(site.first_run.args[0].shape)
