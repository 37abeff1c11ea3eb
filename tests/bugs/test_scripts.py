"""A script fails while its fault exists, passes without it, and needs nothing of ours."""

import ast
import signal

import numpy as np
import pytest

from conformance.bugs.reproducer import run_script, verified_script
from conformance.core.expectation import Answer
from conformance.runner.prepared import Prepared
from conformance.targets import parse_target
from conformance.targets.scripts import recipes
from conformance.targets.scripts.layout import script
from conformance.targets.scripts.source import array_source
from tests.builders import array, case, program
from tests.planted.targets import planted

ALLOWED = {"os", "ctypes", "functools", "math", "tempfile", "numpy", "ml_dtypes", "onnx"}
RUNTIMES = {"jax", "jaxlib", "onnxruntime", "openvino"}
EDGES = [[0.1, -0.0, np.inf], [np.nan, 2, 3]]
WINDOWS = {
    "dimension_numbers": {
        "offset_dims": [1],
        "collapsed_slice_dims": [0],
        "start_index_map": [1, 0],
        "index_vector_dim": 1,
    },
    "slice_sizes": [1, 2],
}
STARTS = array([[9, 0], [0, 1]], "int32")
OUT_OF_RANGE = program("onnx.Gather", array([1, 2]), array([2], "int64"))
NEGATIVE_ZERO = program("onnx.Where", array([True], "bool"), array([-0.0]), array([1]))


def check_form(text):
    assert len(text.splitlines()) <= 40
    imported = set()
    for node in ast.walk(ast.parse(text)):
        imported |= {alias.name for alias in node.names} if isinstance(node, ast.Import) else set()
        imported |= {node.module} if isinstance(node, ast.ImportFrom) else set()
    assert {name.partition(".")[0] for name in imported} <= ALLOWED | RUNTIMES


@pytest.mark.parametrize(
    ("target", "subject", "status"),
    [
        ("onnxruntime", NEGATIVE_ZERO, 1),
        ("openvino-onnx", OUT_OF_RANGE, 1),
        ("openvino", program("openvino.Gather", array([1]), array([], "int64")), -signal.SIGFPE),
        ("openvino-jax", program("jax.lax.select_n", array([1], "int32"), array([1]), array([2])), 1),
    ],
)
def test_a_real_fault_is_reproduced(observed, target, subject, status):
    probe, witness = observed(target, subject)
    text = verified_script(probe.target, witness)
    check_form(text)
    ran = run_script(text, probe.target)
    assert ran.returncode == status
    assert [line.split()[0] for line in ran.stdout.splitlines()] == ["expected", "actual"][: 1 + (status > 0)]


@pytest.mark.parametrize(
    ("text", "subject", "shape_only"),
    [
        (
            "jax",
            program("stablehlo.gather", array(EDGES, "bfloat16"), STARTS, dynamic=True, **WINDOWS),
            False,
        ),
        ("onnxruntime", program("stablehlo.gather", array(EDGES, "bfloat16"), STARTS, **WINDOWS), False),
        ("onnxruntime", OUT_OF_RANGE, False),
        (
            "openvino:ir=fp32",
            program("stablehlo.gather", array(EDGES), STARTS, dynamic=True, **WINDOWS),
            False,
        ),
        ("openvino-onnx", program("stablehlo.gather", array(EDGES), STARTS, dynamic=True, **WINDOWS), True),
        ("onnx-reference", NEGATIVE_ZERO, False),
    ],
)
def test_without_the_fault_a_script_exits_with_0(text, subject, shape_only):
    target, prepared = parse_target(text), Prepared(case(subject))
    expected = prepared.expectation.values if isinstance(prepared.expectation, Answer) else None
    recipe = next(recipes(target, prepared.graph(target.dialects), prepared.feeds))
    source = script(recipe, expected, shape_only=shape_only)
    check_form(source)
    ran = run_script(source, target)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_a_script_that_does_not_show_the_fault_is_not_offered(observed):
    _, witness = observed(planted("rounding"), program("onnx.Gather", array([0.1]), array([0], "int64")))
    assert verified_script(parse_target("onnxruntime"), witness) is None


@pytest.mark.parametrize(
    "values",
    [
        *(array(EDGES, dtype) for dtype in ("float16", "bfloat16", "float32", "float64", "float8_e5m2")),
        array([complex(-0.0, np.inf)], "complex64"),
        array([2**64 - 1], "uint64"),
        np.zeros((2, 0), "bool"),
        np.arange(1, 41, dtype="int8").reshape(5, 8),
        array(1e-45),
    ],
)
def test_literal_inputs_keep_their_bits(values):
    back = eval(array_source(values), {"np": np, "ml_dtypes": pytest.importorskip("ml_dtypes")})
    assert (back.dtype, back.shape, back.tobytes()) == (values.dtype, values.shape, values.tobytes())


def test_a_misstated_shape_is_reproduced(observed):
    subject = program("jax.numpy.take_along_axis", np.ones((0, 1), "float32"), array([[0]], "int64"), axis=1)
    probe, witness = observed("onnxruntime", subject)
    assert run_script(verified_script(probe.target, witness), probe.target).stdout.split("\n")[:2] == [
        "expected [0, 1]",
        "actual   [1, 1]",
    ]
