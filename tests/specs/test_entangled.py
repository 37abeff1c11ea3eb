"""Generated inputs that meet a value which is made from themselves."""

import pytest

from conformance.core.expectation import Answer
from conformance.ops import oracle
from conformance.specs import SpecError, cases_of


def test_indices_may_pass_through_their_own_wrapping():
    inputs = {
        "x": {"dtype": "float32", "shape": [5]},
        "i": {"dtype": "int64", "shape": [4], "values": "negative"},
        "zero": {"dtype": "int64", "values": 0},
        "size": {"dtype": "int64", "values": 5},
    }
    steps = [
        {"op": "onnx.Less", "args": ["i", "zero"], "out": "below"},
        {"op": "onnx.Cast", "args": ["below"], "attrs": {"to": "int64"}, "out": "flag"},
        {"op": "onnx.Mul", "args": ["flag", "size"], "out": "offset"},
        {"op": "onnx.Add", "args": ["i", "offset"], "out": "wrapped"},
        {"op": "onnx.Gather", "args": ["x", "wrapped"]},
    ]
    (case,) = cases_of({"name": "a", "inputs": inputs, "steps": steps}, "a")
    assert case.program.input("i").tensor.values.min() < 0
    assert isinstance(oracle.expect(case.program), Answer)


def test_data_that_decides_a_scale_must_be_written_out():
    inputs = {"x": {"dtype": "float32", "shape": [3]}, "i": {"dtype": "int64", "values": 0}}
    steps = [
        {"op": "onnx.Gather", "args": ["x", "i"], "out": "scale"},
        {"op": "onnx.QuantizeLinear", "args": ["x", "scale"]},
    ]
    with pytest.raises(SpecError, match="decide a scale"):
        oracle.expect(cases_of({"name": "a", "inputs": inputs, "steps": steps}, "a")[0].program)
