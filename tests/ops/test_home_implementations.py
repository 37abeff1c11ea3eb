"""What our verifier accepts, each op's home implementation accepts, and answers as the oracle does."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conformance.core.result import Route, Verdict
from conformance.ops.registry import FAMILY
from conformance.runner.pool import Pool
from conformance.runner.prepared import Prepared
from conformance.runner.trial import run_trial
from conformance.targets import parse_target
from tests.builders import case
from tests.ops.random_programs import programs, seeded, with_data_dtype

HOMES = {"jax": "jax", "stablehlo": "jax", "onnx": "onnxruntime", "openvino": "openvino"}


@pytest.fixture(scope="module")
def pool():
    with Pool([], timeout=120) as pool:
        yield pool


def known_exception(name, program, result):
    """The runtimes' own faults and limits that random programs meet, by name."""
    attrs, indices = program.steps[0].attrs, FAMILY[name].indices([item.tensor for item in program.inputs])
    has_empty_input = any(not item.tensor.size for item in program.inputs)
    is_dynamic = any(item.dynamic and not item.constant for item in program.inputs)
    beyond_int32 = (np.abs(indices.values.astype(float)) >= 2**31).any()
    known = {
        "a symbolic dimension of JAX can't be 0": has_empty_input
        and result.verdict is Verdict.NOT_APPLICABLE,
        "take needs a static axis to wrap": name == "jax.numpy.take" and attrs.mode == "wrap" and is_dynamic,
        "JAX and OpenVINO narrow indices to 32 bits": beyond_int32 and result.verdict is Verdict.DIVERGED,
        "OpenVINO's gathers mishandle empty tensors": name.startswith("openvino.Gather") and has_empty_input,
    }
    return next((exception for exception, applies in known.items() if applies), None)


@pytest.mark.parametrize("name", [name for name, op in FAMILY.items() if op.dialect in HOMES])
@seeded(30)
@given(st.data())
def test_the_home_implementation_agrees(pool, name, data):
    program = with_data_dtype(data.draw(programs(name)), FAMILY[name], "float32")
    target = parse_target(HOMES[FAMILY[name].dialect])
    with pool.worker(target) as worker:
        result = run_trial(Prepared(case(program)), target, worker)
    assert result.route is Route.NATIVE
    assert result.verdict is Verdict.PASS or known_exception(name, program, result), result.detail


@pytest.mark.parametrize("name", ["jax.lax.gather", "jax.lax.select_n"])
@seeded(60)
@given(st.data())
def test_oracle_lowering_and_jax_agree_on_every_dtype(pool, name, data):
    prepared, target = Prepared(case(data.draw(programs(name)))), parse_target("jax")
    assert prepared.lowering_fault is None
    with pool.worker(target) as worker:
        result = run_trial(prepared, target, worker)
    assert result.verdict is Verdict.PASS or known_exception(name, prepared.program, result), result.detail
