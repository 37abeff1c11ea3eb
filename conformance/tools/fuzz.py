"""The endless series of cases that a seed stands for. docs/strength.md describes them.

The op draws its shapes and attributes. Dtypes, values, constants, dynamic axes and contexts are drawn here.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from conformance.core import dtypes
from conformance.core.case import Case
from conformance.core.errors import UsageError
from conformance.core.expectation import Undefined
from conformance.core.tensor import Tensor
from conformance.ops import oracle
from conformance.ops.drawing import Dice
from conformance.ops.indexing import IndexPolicy, IndexSpace
from conformance.ops.movement import Movement
from conformance.ops.registry import FAMILY
from conformance.specs import SpecError, cases_of
from conformance.specs.contexts import CONTEXTS

STEM = "fuzz"

Entry = dict[str, Any]  # of a spec file's `cases`
_InputFields = dict[str, Any]

# Mostly those that every target handles, so that a missing kernel doesn't hide other faults.
_DATA_DTYPES = dict.fromkeys(dtypes.ALL, 1) | {"float32": 24, "int32": 8, "int64": 3, "float16": 3, "bool": 2}
_OUTSIDE = ("out_of_range", "dtype_limits")
_MOST_LITERAL_INDICES = 32
_MOST_ELEMENTS = 1 << 17  # of any tensor in a program, so that a failure can be written out
_MOST_ATTEMPTS = 1000


@dataclass(frozen=True)
class Drawn:
    case: Case
    entry: Entry  # the cases of one entry differ in their sizes


def draw_cases(seed: int, ops: Sequence[str] = ()) -> Iterator[Drawn]:
    """Yields cases of each op in turn. Raises UsageError if an op can't be drawn.

    An op's cases don't depend on which others are drawn.
    """
    if strangers := [name for name in ops if name not in FAMILY]:
        raise UsageError(f"{strangers[0]} can't be fuzzed: it is no gather or select")
    for number in itertools.count(1):
        for op in (op for name, op in FAMILY.items() if name in ops or not ops):
            yield from _draw(seed, op, number)


def _draw(seed: int, op: Movement[Any], number: int) -> list[Drawn]:
    dice, reason = Dice(seed, op.name, number), "it is too large or has no answer"
    for _ in range(_MOST_ATTEMPTS):
        entry = {"name": f"{op.name}-{seed}-{number}", **_draw_entry(dice, op)}
        try:
            cases = cases_of(entry, STEM)
        except SpecError as error:  # now and then an entry's parts don't go together
            reason = error.problems[0].message
            continue
        if all(map(_is_usable, cases)):
            return [Drawn(case, entry) for case in cases]
    raise UsageError(f"{op.name} can't be fuzzed: none of {_MOST_ATTEMPTS} draws is usable, as when {reason}")


def _is_usable(case: Case) -> bool:
    tensors, _ = oracle.infer_until_invalid(case.program)
    small = all(tensor.size <= _MOST_ELEMENTS for tensor in tensors.values())
    return small and not isinstance(oracle.expect(case.program), Undefined)


def _draw_entry(dice: Dice, op: Movement[Any]) -> Entry:
    sketch = op.draw(dice)
    types, attrs = op.sketched_args(sketch), op.Attrs(**sketch.attrs)
    policy = op.policy(attrs)
    by_position: dict[int, _InputFields] = {}
    rejected = False
    for position, space in op.index_spaces(types, attrs).items():
        indices = types[position]
        pattern = "in_range" if op.is_select else _draw_pattern(dice, indices.dtype, policy)
        must_refuse = policy.outside == "refuse" and pattern in _OUTSIDE
        # A pattern gives a lone scalar only its first edge, so split indices are mostly literal.
        literal = not dice.one_in(4) if op.split_indices else dice.one_in(3)
        if literal or (must_refuse and pattern == "out_of_range"):
            values: str | list[int] = _draw_literal(dice, indices, space, pattern) or pattern
        else:
            values = pattern
        by_position[position] = {"dtype": indices.dtype, "shape": list(indices.shape), "values": values}
        rejected |= must_refuse
    data = {"dtype": dice.weighted(_DATA_DTYPES), "values": "extremes" if dice.one_in(6) else "distinct"}
    args = [by_position.get(at) or {**data, "shape": list(arg.shape)} for at, arg in enumerate(types)]
    _make_constant(dice, args)
    entry: Entry = {"op": op.name, **_make_dynamic(dice, args), "inputs": op.by_param(args)}
    if sketch.attrs:
        entry["attrs"] = sketch.attrs
    if rejected:
        # Alone, since a runtime may rightly skip an index whose element a later step doesn't need.
        entry["expect"] = "reject"
    elif contexts := [dice.pick(tuple(CONTEXTS)) for _ in range(dice.weighted({0: 3, 1: 4, 2: 2, 3: 1}))]:
        entry["context"] = contexts
    return entry


def _draw_pattern(dice: Dice, dtype: str, policy: IndexPolicy) -> str:
    """Draws a pattern of indices to which the contract gives an answer, or an error."""
    outside = {"undefined": 0, "refuse": 2}.get(policy.outside, 4)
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
    if dice.one_in(2) and all(isinstance(arg["values"], str) for arg in alike):
        for arg in alike:
            arg["shape"] = ["n" if found == size else found for found in arg["shape"]]
        sizes = dict.fromkeys((size, dice.size(1), size + dice.between(1, 3)))
        return {"sizes": [{"n": other} for other in sizes]}
    for arg in free:
        axes = [axis for axis in range(len(arg["shape"])) if dice.one_in(2)]
        arg["dynamic"] = axes or dice.one_in(2)
    return {}
