"""Gives every dynamic axis of a site a size at which its op is valid."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from conformance.core.graph import Dim, Symbol, size_of
from conformance.models.sites import Site, Unusable
from conformance.ops.kinds.along_axis import AlongAxis
from conformance.ops.kinds.branches import BranchSelect
from conformance.ops.kinds.elements import ElementGather
from conformance.ops.kinds.tuples import TupleGather
from conformance.ops.kinds.windows import WindowGather

Axis = tuple[int, int]  # (operand, axis)

_FREE_SIZES = (5, 3, 4, 6, 2)
_ROOM_TO_SLIDE = 4


def fitted(site: Site) -> Site:
    if not site.movement.takes(len(site.operands)):
        raise Unusable(f"it is invalid: it has {len(site.operands)} inputs")
    site = _with_static_index_vector(site)
    free = (Symbol("n", size) for size in cycle(_FREE_SIZES))
    for group in _tied_axes(site):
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


def indexed_axes(site: Site) -> list[int]:
    """The data's axis for each component of an index vector. A select has none."""
    op, (args, attrs) = site.movement, site.call()
    if isinstance(op, AlongAxis):
        return [op.shape_and_axis(args[0], attrs)[1]]
    if isinstance(op, TupleGather):
        return [op.batch_dims(attrs) + k for k in range(args[1].shape[-1])]
    return list(attrs.dimension_numbers.start_index_map) if isinstance(op, WindowGather) else []


def least_sizes(site: Site, *, within: bool) -> dict[int, int]:
    """How long each indexed axis must be to hold the constant indices, or those now `within` it."""
    if not site.index.values:
        return {}
    args, attrs = site.call()
    space, indices = site.movement.index_space(args, attrs), site.index.array()
    wraps = site.movement.policy(attrs).negative == "wrap"
    least = {}
    for k, axis in enumerate(indexed_axes(site)):
        column = indices if space.vector_axis is None else indices.take([k], space.vector_axis)
        needs = [-i if wraps and i < 0 else i + 1 for i in column.ravel().tolist()]
        need = max([1, *(n for n in needs if not within or n <= space.extents[k])])
        least[axis] = need + args[0].shape[axis] - space.extents[k]
    return least


def _dim(site: Site, axis: Axis) -> Dim | None:
    return site.operands[axis[0]].shape[axis[1]]


def _with_static_index_vector(site: Site) -> Site:
    shape = site.index.shape
    if isinstance(site.movement, TupleGather) and shape:
        if shape[-1] is None:
            raise Unusable("the length of its index tuples is unknown")
        return site.with_dims({(1, len(shape) - 1): size_of(shape[-1])})
    if isinstance(site.movement, WindowGather):
        numbers = site.attrs["dimension_numbers"]
        axis = numbers.get("index_vector_dim", len(shape) - 1)
        return site.with_dims({(1, axis): len(numbers["start_index_map"])})
    return site


def _tied_axes(site: Site) -> Iterator[list[Axis]]:
    """Groups of axes whose sizes must agree."""
    op, ranks = site.movement, [len(operand.shape) for operand in site.operands]
    if isinstance(op, WindowGather):
        numbers = site.attrs["dimension_numbers"]
        pairs = zip(numbers["operand_batching_dims"], numbers["start_indices_batching_dims"], strict=True)
        yield from ([(0, first), (1, second)] for first, second in pairs)
    elif isinstance(op, TupleGather):
        yield from ([(0, d), (1, d)] for d in range(min(site.attrs.get("batch_dims", 0), *ranks)))
    elif isinstance(op, ElementGather):
        for d in range(min(ranks)):
            data, index = _dim(site, (0, d)), _dim(site, (1, d))
            fits = data is not None and index is not None and size_of(index) <= size_of(data)
            if d != site.attrs.get("axis", 0) % ranks[0] and not fits:
                yield [(0, d), (1, d)]
    elif op.index_arg == 0:
        for back in range(max(ranks), 0, -1):
            group = [(i, rank - back) for i, rank in enumerate(ranks) if rank >= back]
            stretches = isinstance(op, BranchSelect)
            yield [axis for axis in group if not stretches or size_of(_dim(site, axis) or 0) != 1]


def _tie(site: Site, group: list[Axis], free: Symbol) -> Site:
    dims = {axis: _dim(site, axis) for axis in group}
    symbol = next((dim for dim in dims.values() if isinstance(dim, Symbol)), free)
    size = next((dim for dim in dims.values() if isinstance(dim, int)), symbol.size)
    dynamic = [axis for axis, dim in dims.items() if not isinstance(dim, int)]
    return site.with_dims(dict.fromkeys(dynamic, replace(symbol, size=size)))


def _with_room_for_windows(site: Site) -> Site:
    slices, indexed = list(site.attrs["slice_sizes"]), site.attrs["dimension_numbers"]["start_index_map"]
    for axis, size in enumerate(slices):
        if size is None:
            slices[axis] = site.operands[0].sizes[axis]
            site = site.with_dims({(0, axis): slices[axis]})
            site = site.noting(f"Axis {axis} of the operand is static here, since a slice size can't vary.")
        elif size > site.operands[0].sizes[axis]:
            site = _grown(site, {(0, axis): size + _ROOM_TO_SLIDE * (axis in indexed)})
    if site.attrs.get("unique_indices") and site.index.values is None and indexed:
        windows = math.prod(site.index.sizes) // len(indexed)  # they mustn't overlap
        site = _grown(site, {(0, axis): windows * slices[axis] for axis in indexed})
    return replace(site, attrs=site.attrs | {"slice_sizes": slices})


def _grown(site: Site, least: dict[Axis, int]) -> Site:
    dims = {axis: dim for axis in least if isinstance(dim := _dim(site, axis), Symbol)}
    return site.with_dims({axis: replace(dim, size=max(dim.size, least[axis])) for axis, dim in dims.items()})
