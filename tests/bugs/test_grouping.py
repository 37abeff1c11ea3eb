"""Each symptom of each bug is one finding, with the right cause and a lasting id."""

from dataclasses import replace
from pathlib import Path

import pytest

from conformance.bugs import group
from conformance.bugs.accounting import with_bugs
from conformance.bugs.grouping import TargetResults
from conformance.bugs.notes import NoteRule, with_notes
from conformance.core.result import Route, Verdict, parse_cause
from conformance.runner.pool import Pool
from conformance.runner.schedule import run_cases
from conformance.specs import load_cases
from conformance.store.reading import Run
from conformance.store.records import BugKind, BugRecord, RunRecord, Selection, TargetRecord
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


def told_apart(run, name_of):
    """The run with a bug for each name that `name_of` gives a failing case's features."""
    (target,) = run.record.targets
    named = [
        (name_of(run.cases[each.case].features), each.case) for each in run.results if each.verdict.fails
    ]
    bugs = [
        BugRecord(name, "x", BugKind.BUG, name, "Expand", {target: [case]}, experiments=[f"It is {name}."])
        for name, case in named
    ]
    return with_bugs(run, bugs)


@pytest.fixture(scope="module")
def two_crashes():
    return run_of(planted("segfault-on-empty+segfault-on-scalars"))


def by_emptiness(features):
    return "scalars" if features["empty"] == "no" else "empties"


def by_dtype(features):
    return "scalars" if features["empty"] == "no" else features["dtype"].rstrip("0123456789")


def test_a_symptom_is_one_finding_until_experiments_tell_its_bugs_apart(two_crashes):
    (whole,) = group(two_crashes)
    scalars, empties = told_apart(two_crashes, by_emptiness).findings
    assert whole.bug == f"unexamined-{whole.id}"
    assert (scalars.id, scalars.bug, scalars.condition) == (whole.id, "scalars", "scalar result")
    assert (empties.id, empties.bug, empties.blame) == (f"{whole.id}--empty", "empties", ["It is empties."])


def test_one_bug_has_a_finding_for_each_of_its_symptoms(three_faults):
    run = told_apart(three_faults, lambda features: "one")
    assert [bug.id for bug in run.bugs] == ["one"]
    assert [(each.id, each.bug) for each in run.findings] == [
        (each.id, "one") for each in group(three_faults)
    ]


def test_findings_that_would_share_an_id_get_a_lasting_part_from_their_bugs(two_crashes):
    ids = {each.bug: each.id for each in told_apart(two_crashes, by_dtype).findings}
    fewer = told_apart(replace(two_crashes, results=two_crashes.results[::3]), by_dtype)
    assert len(set(ids.values())) == 3
    assert all(ids[bug].startswith(f"{ids['scalars']}--empty--") for bug in ("float", "int"))
    assert {each.bug: each.id for each in fewer.findings} == ids


def noted(run, finding):
    return {
        each.bug for each in with_notes(run, [NoteRule(finding=finding, text="mine")]).findings if each.note
    }


@pytest.mark.parametrize(
    ("parts", "bugs"),
    [
        ("", {"scalars", "float", "int"}),
        ("--empty", {"float", "int"}),
        ("--empty--lowered", {"float", "int"}),
        ("--empty--int16-data", {"int"}),
        ("--scalar-result", {"scalars"}),
        ("--empty--other-2", {"float", "int"}),
        ("--empty--constants", {"float", "int"}),
        ("--large", set()),
        ("--beside-cast", set()),
    ],
)
def test_a_note_on_an_id_with_other_parts_finds_its_cases(two_crashes, parts, bugs):
    (whole,) = group(two_crashes)
    assert noted(told_apart(two_crashes, by_dtype), whole.id + parts) == bugs
    assert noted(with_bugs(two_crashes, []), whole.id + parts) == ({whole.bug} if bugs else set())


def test_a_note_on_one_of_two_findings_follows_its_bug_and_no_other(two_crashes):
    ids = {each.bug: each.id for each in told_apart(two_crashes, by_dtype).findings}
    results = [
        each for each in two_crashes.results if by_dtype(two_crashes.cases[each.case].features) == "int"
    ]
    alone = told_apart(replace(two_crashes, results=results), by_dtype)
    assert [each.id for each in alone.findings] == [f"{ids['scalars']}--empty"]
    assert (noted(alone, ids["int"]), noted(alone, ids["float"])) == ({"int"}, set())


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


def test_a_finding_of_lowered_graphs_is_titled_by_its_bugs_op(two_crashes):
    lowered = [replace(each, route=Route.LOWERED) for each in two_crashes.results]
    first, _ = told_apart(replace(two_crashes, results=lowered), by_emptiness).findings
    assert (first.wrong_node, first.title.partition(":")[0]) == ("Expand", "Expand in lowered graphs")


def test_a_title_drops_the_trigger_that_a_shrunk_program_lacks(three_faults):
    finding = next(each for each in group(three_faults) if each.cause == "wrong element")
    example = three_faults.cases[finding.example]
    witness = replace(example, features=example.features | {"dtype": "float32"})
    restated = TargetResults(three_faults, THREE).restated(finding, witness, Route.NATIVE)
    assert finding.title == "onnx.Gather: wrong element (int16 data)"
    assert restated.title == "onnx.Gather: wrong element"
