"""The same indices under each op's contract, and the cases in which a contract gives no answer."""

import numpy as np
import pytest

from conformance.core.expectation import Answer, MustRefuse, Undefined
from conformance.core.program import Program
from conformance.judge.comparison import identical
from conformance.ops import oracle
from conformance.ops.base import Unmodelled
from conformance.ops.lowering import graphs
from conformance.ops.lowering.interpreter import interpret
from conformance.ops.twins import valid_twin
from tests.builders import POINTS, array, given, program, step

NAN = float("nan")
DATA = array([10, 20, 30])


def outcome(subject):
    expectation = oracle.expect(subject)
    if not isinstance(expectation, Answer):
        return type(expectation), expectation.breaches[0].rule.name
    assert identical(interpret(graphs.lower(subject), graphs.feeds(subject)), expectation.values)
    return expectation.values.tolist()


OPEN, REFUSED = (Undefined, "index-range"), (MustRefuse, "index-range")
HLO = {"dimension_numbers": POINTS["dimension_numbers"] | {"index_vector_dim": 1}, "slice_sizes": [1]}


@pytest.mark.parametrize(
    ("op", "attrs", "minus_one", "three", "minus_four"),
    [
        ("jax.lax.gather", POINTS | {"mode": "clip"}, [10], [30], [10]),
        ("jax.lax.gather", POINTS | {"mode": "fill", "fill_value": 7}, [7], [7], [7]),
        ("jax.lax.gather", POINTS, OPEN, OPEN, OPEN),
        ("stablehlo.gather", HLO, [10], [30], [10]),
        ("jax.numpy.take", {"fill_value": 7}, [30], [7], [7]),
        ("jax.numpy.take", {"mode": "clip"}, [10], [30], [10]),
        ("jax.numpy.take", {"mode": "wrap"}, [30], [10], [30]),
        ("jax.numpy.take_along_axis", {"fill_value": 7}, [30], [7], [7]),
        ("jax.numpy.take_along_axis", {"mode": "clip"}, [30], [30], [10]),
        ("onnx.Gather", {}, [30], REFUSED, REFUSED),
        ("onnx.Gather", {"opset": 10}, (Undefined, "negative-index"), REFUSED, REFUSED),
        ("onnx.GatherElements", {}, [30], REFUSED, REFUSED),
        ("onnx.GatherND", {}, [30], REFUSED, REFUSED),
        ("openvino.Gather", {}, [30], [0], [0]),
        ("openvino.Gather", {"version": 7}, OPEN, OPEN, OPEN),
        ("openvino.GatherElements", {}, [30], OPEN, OPEN),
        ("openvino.GatherND", {}, [30], OPEN, OPEN),
        ("openvino.GatherND", {"version": 5}, OPEN, OPEN, OPEN),
    ],
)
def test_negative_and_out_of_range_indices(op, attrs, minus_one, three, minus_four):
    shape = (1, 1) if op.endswith((".gather", "ND")) else (1,)
    found = [outcome(program(op, DATA, np.full(shape, index), **attrs)) for index in (-1, 3, -4)]
    assert found == [minus_one, three, minus_four]


@pytest.mark.parametrize(
    ("dtype", "fill"),
    [("int8", -128), ("uint64", 2**64 - 1), ("bool", True), ("bfloat16", NAN), ("complex64", NAN)],
)
def test_the_default_fill(dtype, fill):
    answer = oracle.expect(
        program("jax.lax.gather", array([0], dtype), array([[1]], "int8"), **POINTS, mode="fill")
    )
    assert identical(answer.values, array([fill], dtype))


def test_the_largest_unsigned_index_clamps_to_the_end():
    assert outcome(
        program("jax.lax.gather", DATA, array([[2**64 - 1]], "uint64"), **POINTS, mode="clip")
    ) == [30]


@pytest.mark.parametrize(
    ("hint", "starts", "expected"),
    [
        ("indices_are_sorted", [0, 0, 2], [10, 10, 30]),
        ("indices_are_sorted", [2, 0], (Undefined, "indices-are-sorted")),
        ("unique_indices", [2, 0], [30, 10]),
        ("unique_indices", [2, 5], (Undefined, "unique-indices")),  # equal once clamped
    ],
)
def test_an_untrue_hint_is_undefined(hint, starts, expected):
    attrs = POINTS | {"mode": "clip", hint: True}
    assert outcome(program("jax.lax.gather", DATA, array(starts, "int32")[:, None], **attrs)) == expected


def test_jax_allows_a_slice_of_an_empty_axis_and_c21_does_not():
    operand, no_indices = array([]), np.zeros((0, 1), np.int32)
    assert outcome(program("jax.lax.gather", operand, no_indices, **POINTS, mode="clip")) == []
    assert outcome(program("stablehlo.gather", operand, no_indices, **HLO)) == (MustRefuse, "C21")


def test_onnx_must_refuse_an_index_that_nothing_reads():
    assert outcome(program("onnx.Gather", np.zeros((3, 0), np.float32), array([5], "int64"))) == REFUSED


def test_gather_nd_5_flattens_the_batch():
    data, points = np.zeros((2, 3, 4), np.float32), np.zeros((2, 3, 1), np.int32)
    shapes = [
        oracle.expect(program("openvino.GatherND", data, points, batch_dims=2, version=version)).values.shape
        for version in (5, 8)
    ]
    assert shapes == [(6,), (2, 3)]


@pytest.mark.parametrize(
    "subject",
    [
        program("jax.numpy.take", array([1], "uint8"), array([0], "int32"), fill_value=-1),
        program("jax.numpy.take", array([1], "float16"), array([0], "int32"), fill_value=1e6),
        program("jax.numpy.where", array([True], "bool"), array([1]), array([1], "int32")),
        program("onnx.Add", array([1]), array([1], "int32")),
    ],
)
def test_what_the_oracle_cannot_speak_for_is_never_judged(subject):
    with pytest.raises(Unmodelled):
        oracle.expect(subject)


@pytest.mark.parametrize(
    "subject",
    [
        program("onnx.Add", array([127], "int8"), array([1], "int8")),
        program("onnx.Add", array([0.1]), array([1000])),
        program("onnx.Add", array([2**30], "int64"), array([1], "int64")),
        program("onnx.Relu", array([NAN])),
        program("onnx.Relu", array([-0.0])),
        program("onnx.Neg", array([0])),
        program("onnx.Cast", array([1.5]), to="int32"),
        program("onnx.ReduceSum", array([2048, 1, -2048], "float16")),
        program("onnx.ReduceMax", array([])),
    ],
)
def test_arithmetic_on_which_runtimes_may_differ_is_undefined(subject):
    assert outcome(subject) == (Undefined, "exact-arithmetic")


def test_sources_are_followed_through_steps_that_only_move_data():
    inputs = given("table", array([[1, 2], [3, 4]])), given("rows", array([1, 5], "int32"))
    steps = (
        step("onnx.Transpose", ["table"], "turned"),
        step("jax.numpy.take", ["turned", "rows"], "taken", axis=0, fill_value=9),
    )
    assert oracle.expect(Program(inputs, steps)).sources.tolist() == [[1, 3], [-1, -1]]
    assert oracle.expect(Program(inputs, (*steps, step("onnx.Neg", ["taken"])))).sources is None


def test_a_twin_keeps_the_program_where_only_values_are_at_fault():
    subject = program("onnx.Gather", DATA, array([7], "int32"))
    twin = valid_twin(subject, oracle.expect(subject))
    assert (twin.steps, outcome(twin)) == (subject.steps, [10])


def test_a_twin_keeps_the_valid_dtypes_and_the_opset():
    subject = program("onnx.Gather", array([1], "int16"), array([0], "uint8"), axis=4, opset=11)
    twin = valid_twin(subject, oracle.expect(subject))
    assert [item.tensor.dtype for item in twin.inputs] == ["int16", "int64"]
    assert twin.steps[0].attrs.opset == 11


@pytest.mark.parametrize(
    ("start", "first"),
    [(0, 0), (3, 3), (4, 3), (99, 3), (-1, 3), (-2, 3), (-3, 2), (-5, 0), (-6, 0), (-99, 0)],
)
def test_a_dynamic_slice_wraps_by_the_whole_axis_and_then_clamps(start, first):
    subject = program("jax.lax.dynamic_slice", array(range(5)), array(start, "int32"), slice_sizes=[2])
    assert outcome(subject) == [first, first + 1]
