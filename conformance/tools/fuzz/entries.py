"""A random entry of a spec file: a call, with dtypes, values, constants, dynamic shapes and a context."""

import math
from typing import Any

from conformance.core import dtypes
from conformance.ops.indexing import IndexPolicy
from conformance.ops.registry import FAMILY
from conformance.specs.contexts import CONTEXTS
from conformance.tools.fuzz.calls import CALLS, Call
from conformance.tools.fuzz.dice import Dice

Entry = dict[str, Any]

# Mostly those that every target handles, so that a missing kernel doesn't hide other faults.
_DATA_DTYPES = dict.fromkeys(dtypes.ALL, 1) | {"float32": 24, "int32": 8, "int64": 3, "float16": 3, "bool": 2}
_MOST_LITERAL_INDICES = 32
_OUTSIDE = ("out_of_range", "dtype_limits")


def random_entry(dice: Dice, op_name: str) -> Entry:
    """Now and then its parts don't go together, and the loader refuses it."""
    op, call = FAMILY[op_name], CALLS[op_name](dice)
    is_select = op.index_arg == 0
    policy = op.policy(op.Attrs(**call.attrs))
    pattern = "in_range" if is_select else _index_pattern(dice, call, policy)
    indices: Entry = {"dtype": call.index_dtype, "shape": call.index_shape, "values": pattern}
    if dice.one_in(3) or (pattern == "out_of_range" and policy.outside == "refuse"):
        indices["values"] = _literal_indices(dice, call, pattern) or pattern
    kind = {"dtype": dice.weighted(_DATA_DTYPES), "values": "extremes" if dice.one_in(6) else "distinct"}
    data = [{**kind, "shape": shape} for shape in call.data_shapes]
    args = [indices, *data] if is_select else [*data, indices]
    _make_constant(dice, args)
    entry: Entry = {"op": op_name, **_make_dynamic(dice, args)}
    entry["inputs"] = dict(zip(op.params, [indices, data] if op.variadic else args, strict=True))
    if call.attrs:
        entry["attrs"] = call.attrs
    if policy.outside == "refuse" and pattern in _OUTSIDE:
        # Alone, since a runtime may rightly skip an index whose element a later step doesn't need.
        entry["expect"] = "reject"
    elif contexts := [dice.pick(tuple(CONTEXTS)) for _ in range(dice.weighted({0: 3, 1: 4, 2: 2, 3: 1}))]:
        entry["context"] = contexts
    return entry


def _index_pattern(dice: Dice, call: Call, policy: IndexPolicy) -> str:
    """One to which the contract gives an answer, or an error."""
    any_index = {"undefined": 0, "refuse": 2}.get(policy.outside, 4)
    negative = call.index_dtype in dtypes.SIGNED and (
        policy.negative == "wrap" or policy.outside in ("clamp", "fill")
    )
    return dice.weighted(
        {"in_range": 8, "negative": 6 * negative, "out_of_range": any_index, "dtype_limits": any_index // 2}
    )


def _literal_indices(dice: Dice, call: Call, pattern: str) -> list[int]:
    """A run of equal steps, which optimisers turn into a slice, a split, a broadcast or nothing.

    At most one is out of range, since the error for one index would cover for another.
    """
    count, extent = math.prod(call.index_shape), min(call.extent, 127)
    if not extent or not 0 < count <= _MOST_LITERAL_INDICES:
        return []
    start, step = dice.pick((0, extent - 1, dice.between(0, extent - 1))), dice.pick((0, 1, 1, 2, -1))
    values = [(start + step * place) % extent - extent * (pattern == "negative") for place in range(count)]
    if pattern in _OUTSIDE:
        low, high = dtypes.integer_limits(call.index_dtype)
        edge = dice.pick((call.extent, -call.extent - 1, 2**32, low, high))
        values[dice.between(0, count - 1)] = min(max(edge, low), high)
    return [bool(value) for value in values] if call.index_dtype == "bool" else values


def _make_constant(dice: Dice, args: list[Entry]) -> None:
    if not dice.one_in(4):
        for arg in args:
            if dice.one_in(2):
                arg["constant"] = True


def _make_dynamic(dice: Dice, args: list[Entry]) -> Entry:
    """Gives the entry's `sizes`, if it is to have any."""
    free = [arg for arg in args if "constant" not in arg and arg["shape"]]
    if not free or not dice.one_in(3):
        return {}
    size = dice.pick(dice.pick(free)["shape"])
    alike = [arg for arg in args if size in arg["shape"]]
    if dice.one_in(2) and all(isinstance(arg["values"], str) for arg in alike):
        for arg in alike:
            arg["shape"] = ["n" if found == size else found for found in arg["shape"]]
        sizes = dict.fromkeys((size, dice.size(1), size + dice.between(1, 3)))
        return {"sizes": [{"n": other} for other in sizes]}
    for arg in free:
        axes = [axis for axis in range(len(arg["shape"])) if dice.one_in(2)]
        arg["dynamic"] = axes or dice.one_in(2)
    return {}
