"""An entry's `tolerance`."""

import warnings

from conformance.core import dtypes
from conformance.core.case import Bounds, Tolerance
from conformance.core.errors import InputWarning
from conformance.core.target_id import TargetPattern
from conformance.ops.spellings import parse_dtype
from conformance.specs.schema import BoundsSchema, ToleranceSchema
from conformance.specs.yaml.nodes import Node
from conformance.specs.yaml.validation import validated
from conformance.targets.registry import misspelled_target, target_pattern


def read_tolerance(node: Node) -> Tolerance:
    form = validated(node, ToleranceSchema)
    for spelling, override in node.at("by_dtype").value.items() if form.by_dtype else ():
        if parse_dtype(spelling) not in dtypes.INEXACT:
            raise override.error("a tolerance is for floats; integers and booleans are always exact")
    return Tolerance(
        _bounds(form),
        {dtype: _bounds(override) for dtype, override in form.by_dtype.items()},
        {_pattern(node.at("by_target"), key): _bounds(override) for key, override in form.by_target.items()},
    )


def _bounds(form: BoundsSchema) -> Bounds:
    return Bounds(form.atol, form.rtol, form.ulp)


def _pattern(by_target: Node, key: str) -> TargetPattern:
    """Reads a key. A mistake in it would turn a tolerated error into a failure, so it never passes unsaid."""
    pattern, place = target_pattern(key), by_target.at(key)
    if misspelled_target(pattern.name):
        raise place.error(pattern.problem)
    if pattern.problem:
        warnings.warn(str(place.problem(f"matches no target. {pattern.problem}")), InputWarning, stacklevel=1)
    return pattern
