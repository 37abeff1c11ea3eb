"""Sizes for the dynamic axes of a site, at which its op is valid."""

import math
from dataclasses import replace
from itertools import cycle

from conformance.core.graph import Dim, Symbol, size_of
from conformance.models.sites import ModelSite, Unusable
from conformance.ops.movement import ArgAxis

_FREE_SIZES = (5, 3, 4, 6, 2)
_ROOM_TO_SLIDE = 4


def fitted(site: ModelSite) -> ModelSite:
    """Returns the site with a size for each dynamic axis. Raises Unusable if its op is invalid."""
    if not site.movement.takes(len(site.operands)):
        raise Unusable(f"it is invalid: it has {len(site.operands)} inputs")
    site = _with_static_index_vector(site)
    free = (Symbol("n", size) for size in cycle(_FREE_SIZES))
    for group in site.movement.tied_axes([item.shape for item in site.operands], site.attrs):
        site = _tie(site, group, next(free))
    unsized = [(i, axis) for i, item in enumerate(site.operands) for axis in range(len(item.shape))]
    site = site.with_dims({axis: next(free) for axis in unsized if _dim(site, axis) is None})
    if "slice_sizes" in site.attrs:
        site = _with_room_for_windows(site)
    if breach := next(iter(site.movement.verify(*site.call())), None):
        raise Unusable(f"it is invalid: {breach}")
    if site.movement.policy(site.call()[1]).outside not in ("clamp", "fill"):
        short = {(0, axis): least for axis, least in least_sizes(site, within=False).items()}
        site = _grown(site, short)
    return site


def least_sizes(site: ModelSite, *, within: bool) -> dict[int, int]:
    """Returns how long each indexed axis must be to hold the constant indices, or those now `within` it."""
    if not site.index.values:
        return {}
    args, attrs = site.call()
    space, indices = site.movement.index_space(args, attrs), site.index.array()
    wraps = site.movement.policy(attrs).negative == "wrap"
    least = {}
    for k, axis in enumerate(site.movement.indexed_axes(args, attrs)):
        column = indices if space.vector_axis is None else indices.take([k], space.vector_axis)
        needs = [-i if wraps and i < 0 else i + 1 for i in column.ravel().tolist()]
        need = max([1, *(n for n in needs if not within or n <= space.extents[k])])
        least[axis] = need + args[0].shape[axis] - space.extents[k]
    return least


def _dim(site: ModelSite, axis: ArgAxis) -> Dim | None:
    return site.operands[axis[0]].shape[axis[1]]


def _with_static_index_vector(site: ModelSite) -> ModelSite:
    vector = site.movement.vector_axis(len(site.index.shape), site.attrs)
    if vector is None:
        return site
    length = site.index.shape[vector.axis] if vector.length is None else vector.length
    if length is None:
        raise Unusable("the length of its index tuples is unknown")
    return site.with_dims({(site.index_arg, vector.axis): size_of(length)})


def _tie(site: ModelSite, group: list[ArgAxis], free: Symbol) -> ModelSite:
    dims = {axis: _dim(site, axis) for axis in group}
    symbol = next((dim for dim in dims.values() if isinstance(dim, Symbol)), free)
    size = next((dim for dim in dims.values() if isinstance(dim, int)), symbol.size)
    dynamic = [axis for axis, dim in dims.items() if not isinstance(dim, int)]
    return site.with_dims(dict.fromkeys(dynamic, replace(symbol, size=size)))


def _with_room_for_windows(site: ModelSite) -> ModelSite:
    slices, indexed = list(site.attrs["slice_sizes"]), site.attrs["dimension_numbers"]["start_index_map"]
    for axis, size in enumerate(slices):
        if size is None:
            slices[axis] = site.operands[0].sizes[axis]
            site = site.with_dims({(0, axis): slices[axis]})
            site = site.noting(f"Axis {axis} of the operand is static here, since a slice size can't vary.")
        elif size > site.operands[0].sizes[axis]:
            site = _grown(site, {(0, axis): size + _ROOM_TO_SLIDE if axis in indexed else size})
    if site.attrs.get("unique_indices") and site.index.values is None and indexed:
        windows = math.prod(site.index.sizes) // len(indexed)  # they mustn't overlap
        site = _grown(site, {(0, axis): windows * slices[axis] for axis in indexed})
    return replace(site, attrs=site.attrs | {"slice_sizes": slices})


def _grown(site: ModelSite, least: dict[ArgAxis, int]) -> ModelSite:
    dims = {axis: dim for axis in least if isinstance(dim := _dim(site, axis), Symbol)}
    return site.with_dims({axis: replace(dim, size=max(dim.size, least[axis])) for axis, dim in dims.items()})
