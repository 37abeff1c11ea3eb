"""The scaling of huge sites down to a size that runs quickly."""

import math
from dataclasses import replace

from conformance.core.graph import Dim, Symbol, size_of
from conformance.core.tensor import format_index
from conformance.models.fitting import least_sizes
from conformance.models.graph import MOST_ELEMENTS
from conformance.models.sites import ModelSite


def scaled(site: ModelSite) -> ModelSite:
    """Returns the site with its longest axes cut, and a note added if any was.

    One cap for all axes keeps equal sizes equal and ordered sizes in order, so the op stays valid.
    """
    if _largest_tensor(site) <= MOST_ELEMENTS:
        return site
    kept_whole = site.index.sizes if site.index.values is not None else ()
    lowest_cap = max(2, len(site.movement.indexed_axes(*site.call())), *kept_whole)
    least = least_sizes(site, within=True)
    cap = MOST_ELEMENTS
    while _largest_tensor(small := _capped(site, cap, least)) > MOST_ELEMENTS and cap > lowest_cap:
        cap = max(cap // 2, lowest_cap)
    changes = dict.fromkeys(
        f"{format_index(old.sizes)} to {format_index(new.sizes)}"
        for old, new in zip(site.operands, small.operands, strict=True)
        if old != new
    )
    return small.noting(f"Scaled down from {' and from '.join(changes)}.") if changes else site


def _largest_tensor(site: ModelSite) -> int:
    args, attrs = site.call()
    return max(math.prod(site.movement.result_type(args, attrs)[1]), *(arg.size for arg in args))


def _capped(site: ModelSite, cap: int, least: dict[int, int]) -> ModelSite:
    small = site.with_dims(
        {
            (i, axis): _cut(dim or 0, max(cap, least.get(axis, 0) if i == 0 else 0))
            for i, operand in enumerate(site.operands)
            for axis, dim in enumerate(operand.shape)
        }
    )
    args, attrs = small.call()
    derived = site.movement.derived_shapes(args[0], attrs)
    small = small.with_dims(
        {(i, axis): size for i, shape in derived.items() for axis, size in enumerate(shape)}
    )
    if "slice_sizes" not in site.attrs:
        return small
    sizes = zip(site.attrs["slice_sizes"], site.operands[0].sizes, small.operands[0].sizes, strict=True)
    # A window that had room to slide keeps some.
    slices = [size if size < new else new if size == old else new // 2 for size, old, new in sizes]
    return replace(small, attrs=site.attrs | {"slice_sizes": slices})


def _cut(dim: Dim, cap: int) -> Dim:
    size = min(size_of(dim), cap)
    return replace(dim, size=size) if isinstance(dim, Symbol) else size
