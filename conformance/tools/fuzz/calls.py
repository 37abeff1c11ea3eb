"""A random call of one gather or select, as an entry of a spec file.

The op draws its shapes and attributes. Dtypes, values, constants and dynamic axes are drawn here.
"""

from typing import Any

from conformance.core import dtypes
from conformance.core.tensor import Tensor
from conformance.ops.drawing import EVERYDAY_DTYPES, Dice
from conformance.ops.indexing import IndexPolicy, IndexSpace
from conformance.ops.movement import Movement

Entry = dict[str, Any]  # of a spec file's `cases`
_InputFields = dict[str, Any]

_ANY_DTYPE = dict.fromkeys(dtypes.KNOWN, 1) | {"float32": 4}
_OUTSIDE = ("out_of_range", "dtype_limits")
_MOST_LITERAL_INDICES = 32


def draw_entry(dice: Dice, op: Movement[Any], *, everyday: bool) -> Entry:
    """Draws a call. An everyday one has a common dtype and ordinary data, and seldom a stray index."""
    sketch = op.draw(dice)
    types, attrs = op.sketched_args(sketch), op.Attrs(**sketch.attrs)
    policy = op.policy(attrs)
    by_position: dict[int, _InputFields] = {}
    rejected, strays = False, not everyday or dice.one_in(5)
    for position, space in op.index_spaces(types, attrs).items():
        indices = types[position]
        pattern = "in_range" if op.is_select else _draw_pattern(dice, indices.dtype, policy, strays)
        must_refuse = policy.outside == "refuse" and pattern in _OUTSIDE
        # A pattern gives a lone scalar only its first edge, so split indices are mostly literal.
        literal = not dice.one_in(4) if op.split_indices else dice.one_in(3)
        if literal or (must_refuse and pattern == "out_of_range"):
            values: str | list[int] = _draw_literal(dice, indices, space, pattern) or pattern
        else:
            values = pattern
        by_position[position] = {"dtype": indices.dtype, "shape": list(indices.shape), "values": values}
        rejected |= must_refuse
    data = {
        "dtype": dice.weighted(EVERYDAY_DTYPES if everyday else _ANY_DTYPE),
        "values": "distinct" if everyday or dice.one_in(2) else "extremes",
    }
    args = [by_position.get(at) or {**data, "shape": list(arg.shape)} for at, arg in enumerate(types)]
    if not op.copies:  # it decodes a table of weights, whose parts have dtypes of their own
        for at in set(range(len(types))) - set(by_position):
            args[at] = {"dtype": types[at].dtype, "shape": list(types[at].shape), "constant": True}
    _make_constant(dice, args)
    entry: Entry = {"op": op.name, **_make_dynamic(dice, args), "inputs": op.by_param(args)}
    if sketch.attrs:
        entry["attrs"] = sketch.attrs
    if rejected:
        entry["expect"] = "reject"
    return entry


def _draw_pattern(dice: Dice, dtype: str, policy: IndexPolicy, strays: bool) -> str:
    """Draws a pattern of indices to which the contract gives an answer, or an error."""
    outside = {"undefined": 0, "refuse": 2}.get(policy.outside, 4) if strays else 0
    defines_negative = policy.negative == "wrap" or policy.outside in ("clamp", "fill")
    negative = 6 if dtype in dtypes.SIGNED and defines_negative else 0
    return dice.weighted(
        {"in_range": 8, "negative": negative, "out_of_range": outside, "dtype_limits": outside // 2}
    )


def _draw_literal(dice: Dice, indices: Tensor, space: IndexSpace, pattern: str) -> list[int]:
    """Draws a run of equal steps, which optimisers turn into a slice, a split, a broadcast or nothing.

    At most one is out of range, since the error for one index would cover for another.
    """
    extent, length = min(space.extents, default=0), min(space.lengths or space.extents, default=0)
    reach = min(length if pattern == "negative" else extent, 127)
    if not reach or not 0 < indices.size <= _MOST_LITERAL_INDICES:
        return []
    start, step = dice.pick((0, reach - 1, dice.between(0, reach - 1))), dice.pick((0, 1, 1, 2, -1))
    lowest = -reach if pattern == "negative" else 0
    values = [lowest + (start + step * place) % reach for place in range(indices.size)]
    if pattern in _OUTSIDE:
        low, high = dtypes.integer_limits(indices.dtype)
        edge = dice.pick((extent, -length - 1, 2**32, low, high))
        values[dice.between(0, indices.size - 1)] = min(max(edge, low), high)
    return [bool(value) for value in values] if indices.dtype == "bool" else values


def _make_constant(dice: Dice, args: list[_InputFields]) -> None:
    if not dice.one_in(4):
        for arg in args:
            if dice.one_in(2):
                arg["constant"] = True


def _make_dynamic(dice: Dice, args: list[_InputFields]) -> Entry:
    """Makes some axes dynamic now and then, and returns the entry's `sizes` if it is to have any."""
    free = [arg for arg in args if "constant" not in arg and arg["shape"]]
    if not free or not dice.one_in(3):
        return {}
    size = dice.pick(dice.pick(free)["shape"])
    alike = [arg for arg in args if size in arg["shape"]]
    if dice.one_in(2) and all(isinstance(arg.get("values"), str) for arg in alike):
        for arg in alike:
            arg["shape"] = ["n" if found == size else found for found in arg["shape"]]
        sizes = dict.fromkeys((size, dice.size(1), size + dice.between(1, 3)))
        return {"sizes": [{"n": other} for other in sizes]}
    for arg in free:
        axes = [axis for axis in range(len(arg["shape"])) if dice.one_in(2)]
        arg["dynamic"] = "rank" if dice.one_in(8) else axes or dice.one_in(2)
    return {}
