"""Every form of a neighbour gives the same answer in the oracle, our interpreter and each runtime."""

from pathlib import Path

import numpy as np
import pytest

from conformance.core.cause import Cause, CauseGroup, CauseKind
from conformance.core.expectation import Answer, Undefined
from conformance.ops import oracle
from conformance.ops.base import Unmodelled
from conformance.runner.prepared import Prepared
from conformance.runner.trial import run_trial
from conformance.specs import bundled_suite, cases_of, load_cases
from conformance.specs.loader import load_selected
from conformance.specs.writer import literal_spec
from conformance.targets import parse_target
from tests import builders
from tests.builders import array
from tests.targets.programs import data, ints, steps

CASES = load_cases([Path(__file__).with_name("neighbours.yaml")])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
@pytest.mark.parametrize("text", ["jax", "onnxruntime", "openvino"])
def test_each_runtime_gives_the_answer(pool, text, case):
    target = parse_target(text)
    with pool.worker(target) as worker:
        result = run_trial(Prepared(case), target, worker)
    assert result.verdict == "pass", result.detail


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_the_lowering_and_the_written_spec_give_the_answer(case):
    prepared = Prepared(case)
    assert prepared.lowering_fault is None
    (again,) = cases_of(literal_spec(case), "again")
    np.testing.assert_array_equal(oracle.expect(again.program).values, prepared.expectation.values)


def on_onnxruntime(pool, program):
    target = parse_target("onnxruntime")
    with pool.worker(target) as worker:
        return run_trial(Prepared(builders.case(program)), target, worker)


def test_a_runtime_that_only_lacks_a_neighbour_is_not_charged(pool):
    inputs = {"x": data(3, dtype="bfloat16"), "i": ints([2, 0])}
    result = on_onnxruntime(pool, steps(inputs, ("onnx.Gather", "x i", {}), ("onnx.Add", "_ _", {})))
    assert (result.verdict, result.cause) == (
        "not_applicable",
        Cause(CauseKind.MISSING_NEIGHBOUR, "onnx.Add"),
    )
    assert Cause.parse(str(result.cause), [CauseGroup.OTHER]) == result.cause


@pytest.mark.parametrize(
    "pattern",
    [
        "index-chains/quantised-result[dynamic=true,form=last-axis]",
        "quantised-gathers/dequantised-forms[between=reshape,call=onnx.GatherElements,*scale=ragged*]",
    ],
)
def test_nor_is_one_that_lacks_a_form_of_a_neighbour(pool, pattern):
    target, (case, *_) = parse_target("openvino-onnx"), load_selected([bundled_suite()], ids=[pattern])
    with pool.worker(target) as worker:
        assert run_trial(Prepared(case), target, worker).cause.kind is CauseKind.MISSING_NEIGHBOUR


def test_a_missing_neighbour_does_not_hide_a_missing_select(pool):
    inputs = {"x": data(3, dtype="bfloat16"), "c": data(3, dtype="bool")}
    result = on_onnxruntime(pool, steps(inputs, ("onnx.Add", "x x", {}), ("onnx.Where", "c x _", {})))
    assert result.verdict == "unsupported"


@pytest.mark.parametrize(
    ("op", "arrays", "attrs"),
    [
        ("onnx.TopK", [array([1, 5, 5])], {"k": 1, "output": "indices"}),
        ("onnx.TopK", [array([1, np.nan])], {"k": 1}),
        ("onnx.Less", [array(2**31, "int64"), array(0, "int64")], {}),
        ("onnx.Equal", [array(1e-40), array(0)], {}),
        ("onnx.Equal", [array(0.1, "float64"), array(0, "float64")], {}),
        ("onnx.QuantizeLinear", [array([3]), array(2)], {}),
        ("onnx.QuantizeLinear", [array([-1]), array(1)], {}),
        ("onnx.DequantizeLinear", [array([7], "int8"), array(0.1)], {}),
        ("onnx.DequantizeLinear", [array([2049], "int16"), array(1, "float16")], {}),
    ],
)
def test_there_is_no_answer_where_runtimes_may_rightly_differ(op, arrays, attrs):
    assert isinstance(oracle.expect(builders.program(op, *arrays, **attrs)), Undefined)


@pytest.mark.parametrize(("zero_point", "expected"), [("zero", Answer), ("one", Undefined)])
def test_two_quantisations_in_a_row_have_an_answer_only_if_they_are_alike(zero_point, expected):
    inputs = {
        "x": data(3),
        "scale": array(1),
        "zero": ints(0, "int8"),
        "one": ints(1, "int8"),
        "i": ints([2]),
    }
    program = steps(
        inputs,
        ("onnx.QuantizeLinear", "x scale zero", {}),
        ("onnx.DequantizeLinear", "_ scale zero", {}),
        ("onnx.QuantizeLinear", f"_ scale {zero_point}", {}),
        ("onnx.DequantizeLinear", f"_ scale {zero_point}", {}),
        ("onnx.Gather", "_ i", {}),
    )
    assert isinstance(oracle.expect(program), expected)


def test_a_tie_leaves_the_top_values_defined():
    assert isinstance(oracle.expect(builders.program("onnx.TopK", array([1, 5, 5]), k=2)), Answer)


@pytest.mark.parametrize(
    ("op", "arrays", "attrs", "message"),
    [
        ("onnx.Slice", [], {"starts": [0], "ends": [1, 2]}, "as many ends"),
        ("onnx.Slice", [], {"starts": [-9], "ends": [-9], "steps": [-1]}, "runtimes differ"),
        ("onnx.Expand", [], {"shape": [2]}, "can't broadcast"),
        ("onnx.Pad", [], {"pads": [3, 0], "mode": "reflect"}, "can't pad an axis of 3"),
        ("onnx.TopK", [], {"k": 4}, "needs a k from 1"),
        ("onnx.QuantizeLinear", [array([1, 1])], {"axis": 0}, "one of shape"),
    ],
)
def test_a_malformed_neighbour_says_what_it_needs(op, arrays, attrs, message):
    with pytest.raises(Unmodelled, match=message):
        oracle.expect(builders.program(op, data(3), *arrays, **attrs))


@pytest.mark.parametrize(("dividend", "divisor"), [(3, 0), (2**24 + 2, 5), (1 - 2**24, 23)])
def test_a_remainder_has_no_answer_where_runtimes_may_differ(dividend, divisor):
    program = builders.program("onnx.Mod", array(dividend, "int64"), array(divisor, "int64"))
    assert isinstance(oracle.expect(program), Undefined)
