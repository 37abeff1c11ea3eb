"""Deliberately broken targets each get the right verdict, and cost no more than their own results."""

import numpy as np
import pytest

from conformance.core.case import Bounds, Tolerance
from conformance.core.program import Program
from conformance.ops.jax.gather import LaxGather
from conformance.runner.pool import Pool
from conformance.runner.schedule import run_cases
from conformance.targets import parse_target
from tests.builders import POINTS, array, case, given, program, step
from tests.planted.targets import planted

DATA = array([0.1, 2.7182817, 3.1415927])
GATHER = program("jax.lax.gather", DATA, array([[2], [0]], "int32"), **POINTS, mode="clip")
SCALAR = program("onnx.Gather", DATA, array(1, "int64"))
INVALID = program("onnx.Gather", DATA, array([1], "int64"), axis=3)


def results(target, *programs, timeout=60, tolerance=None):
    cases = [case(each, str(number), tolerance) for number, each in enumerate(programs)]
    with Pool([parse_target(target)], timeout=timeout) as pool:
        pool.start()
        return [finished.results[0] for finished in run_cases(cases, pool, jobs=1)]


@pytest.mark.parametrize(
    ("fault", "verdict", "cause"),
    [
        ("none", "pass", ""),
        ("noise", "pass", ""),
        ("wrong-element", "diverged", "wrong element"),
        ("wrong-shape", "diverged", "extra axis"),
        ("wrong-dtype", "diverged", "wrong dtype: float64"),
        ("misstated-shape", "diverged", "wrong inferred shape"),
        ("random", "diverged", "different on each run"),
        ("rounding", "epsilon", "rounded through float16"),
        ("segfault", "crash", "SIGSEGV"),
        ("refuse", "unsupported", "the kernel is not implemented"),
        ("fail", "error", "an internal check failed"),
        ("harness-bug", "harness_error", "harness fault"),
    ],
)
def test_the_verdict(fault, verdict, cause):
    (result,) = results(planted(fault), GATHER)
    assert (result.verdict, str(result.cause), result.route) == (verdict, cause, "lowered")


def test_a_relaxed_tolerance_still_shows_the_error():
    (result,) = results(planted("rounding"), GATHER, tolerance=Tolerance(Bounds(atol=1e-2)))
    assert result.verdict == "tolerated"
    assert 1e-4 < result.evidence["error"]["abs"] < 1e-2


@pytest.mark.parametrize(
    ("fault", "verdict"), [("segfault-on-scalars", "crash"), ("hang-on-scalars", "timeout")]
)
def test_a_crash_or_hang_costs_one_result(fault, verdict):
    found = results(planted(fault), GATHER, SCALAR, INVALID, timeout=3)
    assert [result.verdict for result in found] == ["pass", verdict, "pass"]


def test_a_process_that_survives_only_one_run_fails():
    found = results(planted("segfault-when-warm"), GATHER, SCALAR)
    assert [(each.verdict, str(each.cause)) for each in found] == [("crash", "SIGSEGV when run again")] * 2


def test_refusing_everything_earns_no_credit():
    assert [results(planted(fault), INVALID)[0].verdict for fault in ("none", "refuse")] == [
        "pass",
        "not_applicable",
    ]


def test_a_converter_is_not_charged_with_its_source_frameworks_fault():
    (result,) = results("tests.planted.targets.PlantedConverter:fault=wrong-element", GATHER)
    assert result.verdict == "not_applicable"


def test_a_converter_is_charged_with_a_wrong_answer_that_is_not_its_source_frameworks():
    (result,) = results("tests.planted.targets.PlantedConverter:fault=random", GATHER)
    assert result.verdict == "diverged"


def test_a_wrong_lowering_is_our_fault(monkeypatch):
    def lower_wrongly(self, g, args, attrs):
        return g.gather(args[0], g.integers([0, 1]), 0)

    monkeypatch.setattr(LaxGather, "lower", lower_wrongly)
    (result,) = results("onnxruntime", GATHER)
    assert result.verdict == "harness_error"
    assert "our lowering" in result.detail


def test_a_target_is_not_held_to_a_step_that_the_result_does_not_need():
    inputs = given("data", DATA), given("good", np.array([1])), given("bad", np.array([9]))
    steps = step("onnx.Gather", ["data", "bad"], "unused"), step("onnx.Gather", ["data", "good"])
    assert results("onnxruntime", Program(inputs, steps))[0].verdict == "pass"


def test_cases_that_differ_only_in_run_time_values_share_a_compile():
    programs = [
        program("onnx.Gather", DATA, np.full(length, index)) for index in range(3) for length in range(1, 7)
    ]
    with Pool([parse_target("onnxruntime")], timeout=60) as pool:
        finished = list(run_cases([case(each, str(n)) for n, each in enumerate(programs)], pool, jobs=2))
        assert [item.results[0].verdict for item in finished] == ["pass"] * 18
        assert sum(worker.compiles for worker in pool.workers) == 6
