"""Faults of constant folding, and of rewrites that need some inputs to be constant."""

import numpy as np

from conformance.core.tensor import Array
from conformance.tools.mutants.mutant import (
    ALONG_AXIS,
    BOUNDED,
    BRANCHES,
    EVERY_OP,
    SELECTS,
    SLICES,
    WINDOWS,
    WRAPPING,
    fault,
)
from conformance.tools.mutants.site import Crashed, Site


def _folded(site: Site) -> bool:
    return site.constant_indices and site.constant_data


def _only_indices_constant(site: Site) -> bool:
    return site.constant_indices and not site.constant_data


@fault(*WRAPPING)
def folding_does_not_wrap(site: Site) -> Array | None:
    """Folds a constant gather with an evaluator that doesn't wrap negative indices."""
    return site.read(negative="outside") if _folded(site) else None


@fault(*BOUNDED)
def folding_ignores_bounds(site: Site) -> Array | None:
    """Folds a constant gather with an evaluator that takes indices modulo the axis's length."""
    return site.read(outside="modulo") if _folded(site) else None


@fault(*EVERY_OP)
def folding_writes_by_columns(site: Site) -> Array | None:
    """Stores a folded result in column-major order."""
    return site.answer.ravel("F").reshape(site.shape) if _folded(site) else None


@fault(*WRAPPING)
def constant_indices_not_wrapped(site: Site) -> Array | None:
    """Leaves out the wrapping of constant indices, as if they had been normalised already."""
    return site.read(negative="outside") if _only_indices_constant(site) else None


@fault(*BOUNDED)
def constant_indices_not_checked(site: Site) -> None:
    """Leaves out the bounds check for constant indices, and reads outside the buffer."""
    if _only_indices_constant(site) and (site.wide_indices >= site.extents).any():
        raise Crashed("read outside the buffer")


@fault(*SLICES)
def last_element_as_empty_slice(site: Site) -> Array | None:
    """Turns a single constant index i into the slice i:i+1, which is empty for -1."""
    if _only_indices_constant(site) and site.policy.negative == "wrap" and site.indices.size == 1:
        return site.answer.ravel()[:0] if site.wide_indices.item() == -1 else None
    return None


@fault(*SLICES)
def constant_scalar_index_keeps_axis(site: Site) -> Array | None:
    """Turns a constant scalar index into a slice, and forgets to squeeze its axis."""
    if site.indices.ndim or not _only_indices_constant(site):
        return None
    return np.expand_dims(site.answer, (site.attrs.axis or 0) % (len(site.shape) + 1))


@fault(*WINDOWS, *ALONG_AXIS)
def same_shape_taken_for_identity(site: Site) -> Array | None:
    """Removes a gather by constant indices whose result has the data's shape."""
    return site.data[0] if site.constant_indices and site.shape == site.data[0].shape else None


@fault(*SLICES)
def ascending_indices_taken_for_slice(site: Site) -> Array | None:
    """Turns ascending constant indices into one slice, without checking their steps."""
    indices = site.wide_indices
    if not site.constant_indices or indices.ndim != 1 or (indices[1:] < indices[:-1]).any():
        return None
    return site.read(min(int(indices[0]), 2**62) + np.arange(indices.size))


@fault(*EVERY_OP)
def constant_data_compressed(site: Site) -> Array | None:
    """Stores constant float32 data as float16, unless the whole op is folded."""
    if site.dtype != "float32" or site.constant_indices:
        return None
    held = zip(site.data, map(site.is_constant, site.data_args), strict=True)
    return site.read(data=[x.astype(np.float16).astype(x.dtype) if constant else x for x, constant in held])


@fault(*SELECTS)
def constant_condition_taken_for_uniform(site: Site) -> Array | None:
    """Chooses a whole branch by the first element of a constant condition."""
    first = np.full_like(site.indices, site.indices.flat[0]) if site.indices.size else None
    return site.read(first) if _only_indices_constant(site) else None


@fault(*BRANCHES)
def uniform_condition_skips_broadcast(site: Site) -> Array | None:
    """Replaces a select on an all-true or all-false constant by that branch, in its own shape."""
    if not site.constant_indices or site.indices.any() != site.indices.all():
        return None
    return site.data[0 if site.indices.all() else 1]


@fault(*SELECTS)
def constant_branch_taken_for_scalar(site: Site) -> Array | None:
    """Reads only the first element of a constant branch beside one that isn't constant."""
    if site.constant_data:
        return None
    held = zip(site.data, map(site.is_constant, site.data_args), strict=True)
    return site.read(data=[np.full_like(x, x.flat[0]) if constant else x for x, constant in held])
