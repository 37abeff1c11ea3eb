"""Shrinking, on real faults and planted ones."""

from dataclasses import replace

import numpy as np
import pytest

from conformance.bugs.shrinking import shrink
from conformance.core.expectation import Answer
from conformance.core.program import Program
from conformance.ops.describe import call_text
from tests.builders import array, given, program, step
from tests.planted.targets import planted

WINDOWS = program(
    "jax.lax.gather",
    np.linspace(0.1, 9, 120, dtype="float32").reshape(4, 5, 6),
    array([[[1, 2], [0, 3], [2, 1]]] * 2, "int8"),
    dynamic=True,
    dimension_numbers={"offset_dims": [0, 3], "collapsed_slice_dims": [1], "start_index_map": [1, 0]},
    slice_sizes=[2, 1, 3],
    mode="fill",
)
RANGE_FEEDS_GATHER = Program(
    (
        given("data", np.arange(12, dtype="float32").reshape(4, 3)),
        *(given(name, array(value, "int64")) for name, value in (("start", -2), ("limit", 0), ("delta", 1))),
    ),
    (
        step("onnx.Range", ["start", "limit", "delta"], "rows"),
        step("onnx.Gather", ["data", "rows"], "picked"),
        step("onnx.Neg", ["picked"]),
    ),
)


def smallest(probe, witness, out_of_time=lambda: False):
    found, finished = shrink(probe, witness, out_of_time=out_of_time)
    assert probe.symptom.fits(found.result)
    return found, finished


@pytest.mark.parametrize(("fault", "elements"), [("rounding", 1), ("wrong-element", 2)])
def test_a_windowed_gather_shrinks_to_the_least_that_shows_the_fault(observed, fault, elements):
    found, finished = smallest(*observed(planted(fault), WINDOWS))
    assert finished
    assert isinstance(found.prepared.expectation, Answer)
    assert found.prepared.expectation.values.size == elements
    assert sum(item.tensor.size for item in found.program.inputs) <= 5
    assert not any(item.dynamic for item in found.program.inputs)


def test_a_crash_shrinks_and_keeps_its_trigger(observed):
    subject = program("onnx.Gather", np.ones((4, 3, 5), "int16"), np.zeros((2, 0), "int32"), axis=1)
    found, _ = smallest(*observed(planted("segfault-on-empty"), subject))
    assert call_text(found.program).splitlines()[:2] == ["data: float32[1]", "indices: int32[0]"]


def test_an_invalid_program_goes_on_breaking_its_rule_and_no_other(observed):
    subject = program("onnx.Gather", np.ones((4, 3), "float32"), array([1, 2**40, 2], "int64"))
    found, _ = smallest(*observed("openvino-onnx", subject))
    assert found.result.verdict == "accepted_invalid"
    assert [breach.rule.name for breach in found.prepared.expectation.breaches] == ["index-range"]
    assert [item.tensor.values.ravel().tolist() for item in found.program.inputs] == [[1], [1]]


def test_without_time_the_case_stays_as_it_is(observed):
    probe, witness = observed(planted("rounding"), WINDOWS)
    assert smallest(probe, witness, lambda: True) == (witness, False)


def test_an_optimiser_fault_keeps_only_the_steps_that_it_needs(observed):
    found, _ = smallest(*observed("onnxruntime", RANGE_FEEDS_GATHER))
    assert [each.op for each in found.program.steps] == ["onnx.Range", "onnx.Gather"]


def test_a_tensor_stays_empty_only_if_the_fault_needs_that(observed):
    subject = program("onnx.Gather", np.ones((2, 0), "float32"), np.zeros(0, "int64"))
    found, _ = smallest(*observed(planted("fail"), subject))
    assert [item.tensor.size for item in found.program.inputs] == [1, 1]


def test_jax_is_not_blamed_for_a_slice_of_an_empty_axis_that_we_asked_for(observed):
    inputs = (
        replace(given("data", np.ones((0, 2), "float32")), dynamic={1: "n"}),
        given("at", np.zeros(0, int)),
    )
    _, witness = observed("jax", Program(inputs, (step("onnx.Gather", ["data", "at"]),)))
    assert witness.result.verdict == "pass"


def test_a_dynamic_slice_loses_its_axes_with_their_starts(observed):
    operand = np.linspace(0.1, 9, 120, dtype="float32").reshape(4, 5, 6)
    starts = (array(start, "int8") for start in (1, -3, 9))
    subject = program("jax.lax.dynamic_slice", operand, *starts, slice_sizes=[2, 3, 2])
    found, finished = smallest(*observed(planted("wrong-element"), subject))
    assert finished
    assert call_text(found.program).splitlines() == [
        "operand: float32[2]",
        "start_indices[0]: int64[]",
        "output = jax.lax.dynamic_slice(operand, start_indices[0], slice_sizes=[2])",
    ]


def test_a_subscript_loses_its_parts_with_their_axes_and_args(observed):
    x = np.linspace(0.1, 9, 120, dtype="float32").reshape(4, 5, 6)
    indices = array([[1], [-3]], "int8"), array([2, 0, 5], "int32")
    subject = program("jax.numpy.index", x, *indices, subscript="x[::-2, None, i, True, j]", mode="fill")
    found, finished = smallest(*observed(planted("wrong-element"), subject))
    assert finished
    assert call_text(found.program).splitlines() == [
        "x: float32[2]",
        "output = jax.numpy.index(x, subscript=x[()])",
    ]
