"""Each planted fault is one finding, with the right cause and a lasting id."""

from dataclasses import replace
from pathlib import Path

import pytest

from conformance.bugs import group
from conformance.bugs.grouping import TargetResults
from conformance.core.result import Route, Verdict, parse_cause
from conformance.runner.pool import Pool
from conformance.runner.schedule import run_cases
from conformance.specs import load_cases
from conformance.store.reading import Run
from conformance.store.records import RunRecord, Selection, TargetRecord
from conformance.targets import parse_target
from tests.planted.targets import planted

THREE = planted("rounding+segfault-on-empty+wrong-element-on-int16")


def run_of(*texts):
    cases = load_cases([Path(__file__).with_name("planted.yaml")], "standard")
    with Pool(map(parse_target, texts), timeout=60) as pool:
        finished = list(run_cases(cases, pool, jobs=1))
    targets = {text: TargetRecord(text, "", {}) for text in texts}
    record = RunRecord([], "", "", "", "", "", targets, Selection([], "standard", len(cases), ""))
    results = [result for item in finished for result in item.results]
    return Run(Path(), record, {item.case.id: item.case for item in finished}, results)


def summary(run):
    return sorted((finding.verdict, finding.cause, finding.condition) for finding in group(run))


@pytest.fixture(scope="module")
def three_faults():
    return run_of(THREE)


@pytest.mark.parametrize(
    ("fault", "verdict", "cause"),
    [
        ("wrong-shape", "diverged", "extra axis"),
        ("wrong-element", "diverged", "wrong element"),
        ("zeros-or-garbage", "diverged", "different on each run"),
        ("fail", "error", "an internal check failed"),
    ],
)
def test_one_fault_is_one_finding(fault, verdict, cause):
    assert [found[:2] for found in summary(run_of(planted(fault)))] == [(verdict, cause)]


def test_three_faults_in_one_target(three_faults):
    assert summary(three_faults) == [
        ("crash", "SIGSEGV", "empty result"),
        ("diverged", "wrong element", "int16 data, no scalar result"),
        ("epsilon", "rounded through float16", "float32 data"),
    ]


def test_a_small_fault_does_not_hide_in_a_large_one_with_its_symptom():
    small, large = sorted(
        group(run_of(planted("wrong-element-on-int16+wrong-element-on-large"))),
        key=lambda each: len(each.cases),
    )
    assert (small.condition, len(small.cases)) == ("large tensors", 3)
    assert large.condition.startswith("int16 data")


def test_two_crashes_with_one_signal():
    assert summary(run_of(planted("segfault-on-empty+segfault-on-scalars"))) == [
        ("crash", "SIGSEGV", "empty result"),
        ("crash", "SIGSEGV", "scalar result"),
    ]


def test_every_failing_result_is_in_exactly_one_finding_and_the_worst_come_first(three_faults):
    findings = group(three_faults)
    failing = [result.case for result in three_faults.results if result.verdict.fails]
    assert sorted(case for finding in findings for case in finding.cases) == sorted(failing)
    assert [finding.severity for finding in findings] == [1, 1, 2]


def test_the_order_of_the_results_does_not_matter(three_faults):
    assert group(replace(three_faults, results=three_faults.results[::-1])) == group(three_faults)


@pytest.mark.parametrize("stride", [2, 3, 7])
def test_ids_stay_the_same_with_fewer_cases(three_faults, stride):
    fewer = replace(three_faults, results=three_faults.results[::stride])
    assert {finding.id for finding in group(fewer)} == {finding.id for finding in group(three_faults)}


def test_releases_of_one_target_share_ids(three_faults):
    older = f"{THREE},version=1.20.0"
    renamed = replace(
        three_faults,
        record=replace(three_faults.record, targets={older: three_faults.record.targets[THREE]}),
        results=[replace(result, target=older) for result in three_faults.results],
    )
    assert [finding.id for finding in group(renamed)] == [finding.id for finding in group(three_faults)]


def changed(run, verdict, *causes):
    """The run's first results, each with a cause and the others that fit it."""
    results = [
        replace(result, verdict=verdict, cause=parse_cause(cause, verdict), evidence={"also_fits": others})
        for result, (cause, *others) in zip(run.results, causes, strict=False)
    ]
    return replace(run, results=results)


def test_a_result_that_fits_two_causes_joins_the_one_that_is_proven(three_faults):
    half, brain = "rounded through float16", "rounded through bfloat16"
    (finding,) = group(changed(three_faults, Verdict.EPSILON, [half, brain], [brain]))
    assert (finding.cause, len(finding.cases)) == (brain, 2)


def test_a_missing_op_is_one_finding(three_faults):
    causes = ["no support for gather"], ["no support for gather, iota"]
    (finding,) = group(changed(three_faults, Verdict.UNSUPPORTED, *causes))
    assert finding.title == "No support for gather (also no support for iota)"


def test_a_lowered_graphs_fault_does_not_hide_behind_the_own_ops_with_its_signal(three_faults):
    def as_op(result, op, route, verdict):
        name = f"{op}/{result.case}"
        record = replace(three_faults.cases[result.case], id=name, op=op)
        return record, replace(result, case=name, route=route, verdict=verdict)

    crashes = [each for each in three_faults.results if each.verdict is Verdict.CRASH][:4]
    more = [as_op(each, "onnx.GatherElements", Route.NATIVE, Verdict.PASS) for each in crashes]
    more += [as_op(each, "jax.lax.select_n", Route.LOWERED, Verdict.CRASH) for each in crashes]
    run = replace(
        three_faults,
        cases=three_faults.cases | {record.id: record for record, _ in more},
        results=three_faults.results + [result for _, result in more],
    )
    own, lowered = (finding for finding in group(run) if finding.verdict == "crash")
    assert own.id == group(three_faults)[0].id
    assert (lowered.id, lowered.ops) == (f"{own.id}--lowered", ["jax.lax.select_n"])


def test_a_title_drops_the_trigger_that_a_shrunk_program_lacks(three_faults):
    finding = next(each for each in group(three_faults) if each.cause == "wrong element")
    example = three_faults.cases[finding.example]
    witness = replace(example, features=example.features | {"dtype": "float32"})
    restated = TargetResults(three_faults, THREE).restated(finding, witness, Route.NATIVE, "")
    assert finding.title == "onnx.Gather: wrong element (int16 data)"
    assert restated.title == "onnx.Gather: wrong element"
