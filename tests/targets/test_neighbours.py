"""Every form of a neighbour gives the same answer in the oracle, our interpreter and each runtime."""

from pathlib import Path

import numpy as np
import pytest

from conformance.ops import oracle
from conformance.runner.prepared import Prepared
from conformance.runner.trial import run_trial
from conformance.specs import cases_of, load_cases
from conformance.specs.writer import literal_spec
from conformance.targets import parse_target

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
