"""The catalogue: the faults that suit many kinds, and those that the kinds and the ops define."""

import importlib
import pkgutil
import sys

from conformance.ops import kinds
from conformance.ops.faults import Fault, accepts
from conformance.ops.registry import FAMILY
from conformance.tools.mutants.faults import data, indices, rewrites, sizes

_UNENFORCED = (
    accepts("any-axis", "axis-range", "an axis that the data doesn't have"),
    accepts("any-index-dtype", "index-type", "indices of a dtype that the op forbids"),
    accepts("unequal-ranks", "same-rank", "indices of another rank than the data's"),
    accepts("unfit-other-axes", "other-axes", "indices that don't fit the data's other axes"),
    accepts("unequal-batches", "batch-sizes", "batch dims of unequal sizes"),
    accepts("long-tuples", "tuple-length", "index tuples longer than the data's rank"),
    accepts("batch-after-axis", "batch-before-axis", "batch dims that reach past axis"),
    accepts("take-from-empty", "empty-axis", "indices into an empty axis"),
    accepts("short-index-map", "C3", "a start_index_map of another length than the vectors"),
    accepts("unsorted-offset-dims", "C4", "offset_dims out of order or repeated"),
    accepts("unequal-batching-dims", "C17", "paired batching dims of unequal sizes"),
    accepts("repeated-index-map", "C18", "an axis that is indexed twice"),
    accepts("oversized-slices", "C21", "a slice larger than its axis"),
    accepts("broadcast-which", "which-shape", "a which that is neither scalar nor of the cases' shape"),
    accepts("bool-which-of-three", "bool-cases", "a bool which for more than two cases"),
    accepts("mixed-dtypes", "same-type", "branches of different dtypes"),
    accepts("any-condition-dtype", "condition-type", "a condition that isn't bool"),
    accepts("unfit-shapes", "broadcast", "shapes that don't broadcast"),
    accepts("wide-condition", "condition-broadcast", "a condition larger than the branches"),
)


def all_faults() -> list[Fault]:
    """Returns every fault that stands at the top level of this package's files, a kind's or an op's."""
    files = pkgutil.iter_modules(kinds.__path__, f"{kinds.__name__}.")
    modules = [indices, data, sizes, rewrites, *(importlib.import_module(file.name) for file in files)]
    modules += [sys.modules[type(op).__module__] for op in FAMILY.values()]
    found = (item for module in modules for item in vars(module).values() if isinstance(item, Fault))
    return [*dict.fromkeys(found), *_UNENFORCED]
