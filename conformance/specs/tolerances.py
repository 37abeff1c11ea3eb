"""An entry's `tolerance`."""

from conformance.core import dtypes
from conformance.core.case import Bounds, Tolerance
from conformance.core.errors import UsageError
from conformance.core.target_id import TargetPattern
from conformance.ops.spellings import parse_dtype
from conformance.specs.schema import BoundsSchema, ToleranceSchema
from conformance.specs.yaml.nodes import Node
from conformance.specs.yaml.validation import validated
from conformance.targets.registry import target_pattern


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
    try:
        return target_pattern(key)
    except UsageError as error:
        raise by_target.at(key).error(str(error)) from None
