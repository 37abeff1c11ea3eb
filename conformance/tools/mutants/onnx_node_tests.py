"""ONNX's own node tests of these ops as cases, read from the installed package."""

import importlib
from typing import Any

from conformance.core.case import Bounds, Case, Tolerance
from conformance.core.errors import SetupError
from conformance.core.program import Input, Program, Step
from conformance.core.tensor import Tensor
from conformance.ops.registry import FAMILY

_PACKAGE = "onnx.backend.test.case.node"
_MODULES = ("gather", "gatherelements", "gathernd", "where")


def onnx_node_tests() -> list[Case]:
    return [_case(test) for test in registered_tests()]


def registered_tests() -> list[Any]:
    # Importing a module registers its tests. `collect_testcases` would import every op's, which is slow.
    try:
        for name in _MODULES:
            importlib.import_module(f"{_PACKAGE}.{name}")
        tests = importlib.import_module(_PACKAGE)._NodeTestCases
    except (ImportError, AttributeError) as error:
        raise SetupError(f"can't read the node tests of the installed onnx package: {error}") from error
    graphs = ((test, test.model.graph.node) for test in tests)
    return [test for test, nodes in graphs if len(nodes) == 1 and f"onnx.{nodes[0].op_type}" in FAMILY]


def _case(test: Any) -> Case:
    (node,), ((arrays, _),) = test.model.graph.node, test.data_sets
    op = FAMILY[f"onnx.{node.op_type}"]
    attrs = {attribute.name: attribute.i for attribute in node.attribute}
    inputs = tuple(Input(name, Tensor.of(array)) for name, array in zip(op.params, arrays, strict=True))
    step = Step(op.name, op.params, op.Attrs(opset=test.model.opset_import[0].version, **attrs))
    tolerance = Tolerance(Bounds(atol=test.atol, rtol=test.rtol))
    return Case(f"onnx/{test.name}", test.name, Program(inputs, (step,)), tolerance=tolerance)
