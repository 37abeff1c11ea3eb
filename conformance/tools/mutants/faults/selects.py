"""Faults of selects."""

import numpy as np

from conformance.core import dtypes
from conformance.core.tensor import Array, Shape
from conformance.tools.mutants.mutant import BRANCHES, JAX_WHERE, SELECT_N, SELECTS, fault
from conformance.tools.mutants.site import Aborted, Site


def _read_flat(values: Array, shape: Shape) -> Array:
    """Broadcasting by the flat position modulo the size, which is right for leading axes only."""
    return np.resize(values, shape)


@fault(*BRANCHES)
def branches_swapped(site: Site) -> Array:
    """Takes the second branch where the condition is true, as select_n does."""
    return site.read(data=site.data[::-1])


@fault(*SELECTS)
def condition_read_by_columns(site: Site) -> Array:
    """Walks a condition of rank 2 or more in column-major order."""
    return site.read(site.indices.ravel("F").reshape(site.indices.shape))


@fault(SELECT_N)
def true_picks_first_case(site: Site) -> Array | None:
    """Hands a bool which and two cases to a Select in the order given."""
    return site.read(data=site.data[::-1]) if site.indices.dtype == bool else None


@fault(SELECT_N)
def which_cast_to_bool(site: Site) -> Array:
    """Picks the second case for any which but 0."""
    return site.read(site.indices != 0)


@fault(SELECT_N)
def odd_case_lost(site: Site) -> Array | None:
    """Builds a tree of two-way selects that drops a last case without a partner."""
    count = len(site.data)
    return site.read(np.minimum(site.wide_indices, count - 2)) if count % 2 and count > 1 else None


@fault(SELECT_N)
def single_case_unsupported(site: Site) -> None:
    """Assumes at least two cases."""
    if len(site.data) == 1:
        raise Aborted("no second case")


@fault(SELECT_N)
def case_numbers_in_which_dtype(site: Site) -> Array | None:
    """Compares which with each case's number cast to its dtype, so a later case of a long list wins."""
    period = 256**site.indices.itemsize
    if len(site.data) <= period:
        return None
    which = site.wide_indices
    return site.read(which + (len(site.data) - 1 - which) // period * period)


@fault(*SELECTS)
def scalar_condition_not_broadcast(site: Site) -> Array | None:
    """Applies a scalar condition to the first element, and reads zeros beyond it."""
    if site.indices.ndim:
        return None
    condition = np.zeros(site.shape, site.indices.dtype)
    condition.flat[0] = site.indices
    return site.read(condition)


@fault(JAX_WHERE)
def condition_compared_with_one(site: Site) -> Array:
    """Takes an integer condition for true only if it is 1."""
    return site.read(site.indices == 1)


@fault(*BRANCHES)
def condition_tiled(site: Site) -> Array:
    """Repeats the condition's buffer in place of broadcasting it."""
    return site.read(_read_flat(site.indices, site.shape))


@fault(*BRANCHES)
def first_branch_tiled(site: Site) -> Array:
    """Repeats the first branch's buffer in place of broadcasting it."""
    return site.read(data=[_read_flat(site.data[0], site.shape), site.data[1]])


@fault(*BRANCHES)
def second_branch_tiled(site: Site) -> Array:
    """Repeats the second branch's buffer in place of broadcasting it."""
    return site.read(data=[site.data[0], _read_flat(site.data[1], site.shape)])


@fault(*BRANCHES)
def condition_aligned_left(site: Site) -> Array | None:
    """Matches a vector condition with the first axis where it fits, as TensorFlow's Select does."""
    if site.indices.ndim != 1 or site.indices.shape != site.shape[:1]:
        return None
    return site.read(site.indices.reshape(-1, *[1] * (len(site.shape) - 1)))


@fault(JAX_WHERE, "onnx.Where")
def condition_cannot_widen(site: Site) -> None:
    """Broadcasts the condition only to the branches, as OpenVINO's Select does."""
    if np.broadcast_shapes(*(branch.shape for branch in site.data)) != site.shape:
        raise Aborted("the condition doesn't broadcast to the branches")


@fault(*BRANCHES)
def scalar_branch_swapped(site: Site) -> Array | None:
    """Moves a scalar first branch second for a fast path, without negating the condition."""
    first, second = site.data
    return site.read(data=[second, first]) if first.size == 1 < second.size else None


@fault(*SELECTS)
def select_by_arithmetic(site: Site) -> Array | None:
    """Multiplies each branch by its mask and adds, so NaN or infinity in the other branch spreads."""
    if site.dtype not in dtypes.FLOATS:
        return None
    spoilt = np.zeros(site.shape, bool)
    for branch in site.data:
        spoilt |= ~np.isfinite(branch.astype(np.float64))
    return np.where(spoilt & np.isfinite(site.answer), np.array(np.nan, site.answer.dtype), site.answer)


@fault(*SELECTS)
def select_by_interpolation(site: Site) -> Array | None:
    """Computes y + c * (x - y), which rounds."""
    if site.dtype not in dtypes.FLOATS or len(site.data) != 2:
        return None
    base = site.data[0 if site.step.op == SELECT_N else 1]
    return np.asarray(base + (site.answer - base))
