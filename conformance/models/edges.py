"""The index values to try at a site: the model's own, and the edges that its op's contract defines."""

import math
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.models.sites import Site

OWN = "model"
IN_RANGE = "in_range"


def own_rows(site: Site) -> dict[str, Any]:
    """Each row is an input's `values`, by its label."""
    if site.index.values is None:
        return {IN_RANGE: IN_RANGE}
    values = site.index.array()
    if len(set(site.index.values)) == 1 and values.size > 1:
        return {OWN: values.flat[0].item()}
    if values.dtype == bool and values.size > 1:
        values = values.astype(int)  # a mask's pattern shows better in digits
    return {OWN: values.tolist() if values.size else []}


def edge_rows(site: Site) -> dict[str, Any]:
    args, attrs = site.call()
    policy, space = site.movement.policy(attrs), site.movement.index_space(args, attrs)
    vectors = math.prod(site.index.sizes) // max(1, len(space.extents))
    if not vectors or not space.extents:
        return {}
    is_gather, signed = site.movement.index_arg != 0, site.index.dtype in dtypes.SIGNED
    wraps = policy.negative == "wrap" and signed
    defines_outside = is_gather and policy.outside in ("clamp", "fill")
    rows: dict[str, Any] = {IN_RANGE: IN_RANGE}
    # A pattern starts at the far end, and a very small tensor has no room for the near one.
    if vectors == 1 and max(space.extents) > 1:
        rows["zero"] = False if site.index.dtype == "bool" else 0
    if wraps or (defines_outside and signed):
        rows["negative"] = "negative"
    if wraps and vectors <= 2 * len(space.extents) and max(space.extents) > 1:
        lowest = np.broadcast_to(-space.extents_for(np.empty(site.index.sizes)), site.index.sizes)
        rows["lowest"] = np.maximum(lowest, dtypes.integer_limits(site.index.dtype)[0]).tolist()
    if defines_outside:
        rows["out_of_range"] = "out_of_range"
    return rows
