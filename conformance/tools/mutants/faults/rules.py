"""Implementations that leave one rule of the contract unchecked."""

from conformance.tools.mutants.mutant import (
    ALONG_AXIS,
    BRANCHES,
    ELEMENTS,
    GATHERS,
    SELECT_N,
    TAKE,
    TAKE_ALONG_AXIS,
    TUPLES,
    WINDOWS,
    Fault,
)


def _accepts(name: str, rule: str, what: str, *ops: str) -> Fault:
    return Fault(f"accepts-{name}", f"Accepts {what}.", ops, unenforced_rule=rule)


UNENFORCED = (
    _accepts("any-axis", "axis-range", "an axis that the data doesn't have", *ALONG_AXIS),
    _accepts("any-index-dtype", "index-type", "indices of a dtype that the op forbids", *GATHERS),
    _accepts("unequal-ranks", "same-rank", "indices of another rank than the data's", *ELEMENTS),
    _accepts("unfit-other-axes", "other-axes", "indices that don't fit the data's other axes", *ELEMENTS[1:]),
    _accepts("unequal-batches", "batch-sizes", "batch dims of unequal sizes", "openvino.Gather", *TUPLES),
    _accepts("long-tuples", "tuple-length", "index tuples longer than the data's rank", *TUPLES),
    _accepts("batch-after-axis", "batch-before-axis", "batch dims that reach past axis", "openvino.Gather"),
    _accepts("take-from-empty", "empty-axis", "indices into an empty axis", TAKE),
    _accepts("short-index-map", "C3", "a start_index_map of another length than the vectors", *WINDOWS),
    _accepts("unsorted-offset-dims", "C4", "offset_dims out of order or repeated", *WINDOWS),
    _accepts("unequal-batching-dims", "C17", "paired batching dims of unequal sizes", *WINDOWS),
    _accepts("repeated-index-map", "C18", "an axis that is indexed twice", *WINDOWS),
    _accepts("oversized-slices", "C21", "a slice larger than its axis", *WINDOWS),
    _accepts(
        "broadcast-which", "which-shape", "a which that is neither scalar nor of the cases' shape", SELECT_N
    ),
    _accepts("bool-which-of-three", "bool-cases", "a bool which for more than two cases", SELECT_N),
    _accepts("mixed-dtypes", "same-type", "branches of different dtypes", SELECT_N, *BRANCHES[1:]),
    _accepts("any-condition-dtype", "condition-type", "a condition that isn't bool", *BRANCHES[1:]),
    _accepts("unfit-shapes", "broadcast", "shapes that don't broadcast", TAKE_ALONG_AXIS, *BRANCHES[:2]),
    _accepts(
        "wide-condition", "condition-broadcast", "a condition larger than the branches", "openvino.Select"
    ),
)
