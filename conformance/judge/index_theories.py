"""Explains wrong elements as another treatment of the indices than the contract's."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.cause import Cause, CauseKind
from conformance.core.expectation import FILL
from conformance.core.program import Program
from conformance.core.tensor import Array
from conformance.judge import alterations
from conformance.judge.comparison import identical, same_elements
from conformance.ops.indexing import IndexPolicy, to_int64
from conformance.ops.movement import Movement, pick
from conformance.ops.oracle import infer
from conformance.ops.vmap import op_of
from conformance.ops.what_if import Treatment, replay

_OUT_OF_RANGE = -(2**62)


def _low_32_bits(indices: Array, extents: Array) -> Array:
    return indices.astype(np.int32) if indices.dtype.itemsize > 4 else indices


def _wrap_then_low_32_bits(indices: Array, extents: Array) -> Array:
    if indices.dtype.itemsize <= 4 or (indices.astype(np.int32) == indices).all():
        return indices
    return _wrap_in(np.int32, indices.astype(np.int64), extents * (indices.dtype.kind == "i"))


def _wrap_in_own_dtype(indices: Array, extents: Array) -> Array:
    return _wrap_in(indices.dtype, to_int64(indices), extents)


def _wrap_in(dtype: Any, wide: Array, extents: Array) -> Array:
    wrapped = to_int64(np.asarray(np.where(wide < 0, wide + extents, wide)).astype(dtype))
    return np.where(wrapped < 0, _OUT_OF_RANGE, wrapped)


def _through_float32(indices: Array, extents: Array) -> Array:
    return np.clip(to_int64(indices), _OUT_OF_RANGE, -_OUT_OF_RANGE).astype(np.float32).astype(np.int64)


def _as_signed(indices: Array, extents: Array) -> Array:
    return indices.astype(f"i{indices.dtype.itemsize}")


def _with_policy(*, zero_fill: bool = False, **changes: Any) -> Treatment:
    return Treatment(policy=lambda policy: replace(policy, **changes), zero_fill=zero_fill)


_THEORIES = (
    (CauseKind.NEGATIVE_NOT_WRAPPED, _with_policy(negative="outside")),
    (CauseKind.NEGATIVE_WRAPPED, _with_policy(negative="wrap")),
    (CauseKind.INDEX_NARROWED, Treatment(indices=_low_32_bits)),
    (CauseKind.INDEX_NARROWED, Treatment(indices=_wrap_then_low_32_bits)),
    (CauseKind.AXIS_LENGTH_NARROWED, Treatment(indices=_wrap_in_own_dtype)),
    (CauseKind.UNSIGNED_READ_AS_SIGNED, Treatment(indices=_as_signed)),
    (CauseKind.INDEX_ROUNDED, Treatment(indices=_through_float32)),
    (CauseKind.OUTSIDE_CLAMPED, _with_policy(outside="clamp")),
    (CauseKind.OUTSIDE_WRAPPED, _with_policy(outside="modulo")),
    (CauseKind.OUTSIDE_GAVE_ZERO, _with_policy(outside="fill", zero_fill=True)),
    # Last, since it clamps the indices that are too large as well.
    (CauseKind.NEGATIVE_CLAMPED, _with_policy(negative="outside", outside="clamp")),
)


def matching_theories(program: Program, actual: Array) -> list[Cause]:
    """Returns the treatments that predict the whole result, or else do so but for narrower data."""
    predictions = [(Cause(kind), replay(program, treatment)) for kind, treatment in _THEORIES]
    known = [(cause, predicted) for cause, predicted in predictions if predicted is not None]
    causes = [cause for cause, predicted in known if identical(predicted, actual)] or [
        cause for cause, predicted in known if not alterations.explain(predicted, actual)[1].any()
    ]
    return list(dict.fromkeys(causes))


def index_handling(program: Program, actual: Array | str) -> dict[str, str]:
    """Returns what a lone op did with its `negative` and `out_of_range` indices, where it had any.

    `actual` is the result, or a word for why there was none.
    """
    tensors = infer(program)
    step = program.steps[0]
    op = op_of(step)
    if len(program.steps) > 1 or not isinstance(tensors, dict) or not isinstance(op, Movement):
        return {}
    args, result = [tensors[name] for name in step.args], tensors[step.out]
    indices, space = to_int64(args[op.index_arg].values), op.index_space(args, step.attrs)
    extents = space.extents_for(indices)
    if not result.size or min(space.extents, default=0) < 1 or ((indices >= 0) & (indices < extents)).all():
        return {}

    def sources(negative: Any, outside: Any) -> Array:
        return op.sources(args, step.attrs, IndexPolicy(negative, outside)).ravel()

    outside = sources("wrap", "fill") == FILL
    kinds = {"negative": (sources("outside", "fill") == FILL) & ~outside, "out_of_range": outside}
    kinds = {kind: mask for kind, mask in kinds.items() if mask.any()}
    if isinstance(actual, str):
        return {list(kinds)[-1]: actual}
    if (dtypes.name_of(actual.dtype), actual.shape) != (result.dtype, result.shape):
        return {}
    data = [args[position].values for position in op.data_args(len(args))]
    # An index vector that is out of range in one component may be wrapped in another.
    clamped = np.where(outside, sources(op.policy(step.attrs).negative, "clamp"), sources("outside", "clamp"))
    candidates = {
        "clamped": pick(data, clamped, None),
        "wrapped": pick(data, sources("wrap", "modulo"), None),
        "zero": np.zeros(actual.size, actual.dtype),
        "filled": np.full(actual.size, op.fill(result.dtype, step.attrs)),
    }
    return dict(_name_handling(kinds, candidates, actual.ravel()))


def _name_handling(
    kinds: dict[str, Array], candidates: dict[str, Array], actual: Array
) -> Iterator[tuple[str, str]]:
    for kind, mask in kinds.items():
        matches = {
            name
            for name, predicted in candidates.items()
            if same_elements(predicted[mask], actual[mask]).all()
        }
        matches -= {"filled"} if "zero" in matches else set()
        if len(matches) <= 1:  # several fit by coincidence, which shows nothing
            yield kind, matches.pop() if matches else "other"
