"""An entry's `tolerance`."""

from conformance.core import dtypes
from conformance.core.case import Bounds, Tolerance
from conformance.ops.spellings import parse_dtype
from conformance.specs.forms import BoundsForm, ToleranceForm
from conformance.specs.yaml.nodes import Node
from conformance.specs.yaml.validation import validated


def read_tolerance(node: Node) -> Tolerance:
    form = validated(node, ToleranceForm)
    for spelling, override in node.at("by_dtype").value.items() if form.by_dtype else ():
        if parse_dtype(spelling) not in dtypes.INEXACT:
            raise override.error("a tolerance is for floats; integers and booleans are always exact")
    return Tolerance(
        _bounds(form),
        {dtype: _bounds(override) for dtype, override in form.by_dtype.items()},
        {target: _bounds(override) for target, override in form.by_target.items()},
    )


def _bounds(form: BoundsForm) -> Bounds:
    return Bounds(form.atol, form.rtol, form.ulp)
