"""Recording the optimiser passes that fire, on the real runtimes."""

from dataclasses import replace
from pathlib import Path

import pytest

from conformance.runner.pool import Pool
from conformance.runner.prepared import Prepared
from conformance.runner.trial import run_trial
from conformance.specs import load_cases
from conformance.targets import parse_target

SPEC = Path(__file__).with_name("passes.yaml")


@pytest.fixture(scope="module")
def trial():
    cases = {case.id.removeprefix("passes/"): case for case in load_cases([SPEC])}
    with Pool([], timeout=120) as pool:

        def trial(text, name, *, passes=True):
            target = parse_target(text)
            with pool.worker(target) as worker:
                return run_trial(Prepared(cases[name]), target, worker, passes=passes)

        yield trial


@pytest.mark.parametrize(
    ("target", "name", "firing", "quiet"),
    [
        ("onnxruntime", "GatherToSliceFusion", "range[context=range-indices]", "range[context=alone]"),
        ("jax", "algsimp:dynamic-slice", "first-version[index=0]", "row"),
        ("jax", "gather_simplifier", "range[context=alone]", "row"),
        ("openvino", "ConvertGather1ToGather7", "first-version[index=0]", "range[context=alone]"),
        ("openvino", "NopElimination:Gather", "identity[indices=0x1x2]", "identity[indices=2x0x1]"),
        ("openvino", "CommonFusions:Gather", "turned[first=1]", "turned[first=2]"),
        ("openvino", "GatherTransformation", "quantised[source=restored]", "quantised[source=stored]"),
        (
            "openvino",
            "CommonEliminations:Select",
            "select[condition=true,context=neg-after]",
            "select[condition=run-time,context=neg-after]",
        ),
        (
            "openvino",
            "ElementwiseFusion:Select",
            "select[condition=run-time,context=neg-after]",
            "select[condition=run-time,context=alone]",
        ),
    ],
)
def test_a_pass_is_recorded_only_where_it_fires_and_the_result_stays(target, name, firing, quiet, trial):
    recorded = trial(target, firing)
    assert name in recorded.evidence["passes"]
    assert name not in trial(target, quiet).evidence["passes"]
    evidence = {key: value for key, value in recorded.evidence.items() if key != "passes"}
    assert replace(recorded, evidence=evidence) == trial(target, firing, passes=False)


def test_a_case_that_shares_a_compile_has_its_passes(trial):
    first, second = (trial("openvino", f"first-version[index={index}]") for index in (0, 1))
    assert first.evidence["passes"] == second.evidence["passes"] == ["ConvertGather1ToGather7"]


@pytest.mark.parametrize("target", ["onnxruntime", "openvino-onnx"])
def test_a_pass_that_always_reports_a_change_is_no_evidence(target, trial):
    assert trial(target, "range[context=alone]").evidence["passes"] == []


def test_a_target_that_cannot_tell_records_nothing(trial, cli):
    assert "passes" not in trial("onnx-reference", "range[context=alone]").evidence
    refused = cli("coverage", SPEC, "-t", "jax:jit=false")
    assert refused.exit_code == 2
    assert "jax:jit=false doesn't say which passes fire" in refused.output


def test_the_command_lists_the_passes_and_their_cases(cli):
    selection = (SPEC, "-t", "onnxruntime", "-j1", "-k", "range")
    lines = [" ".join(line.split()) for line in cli("coverage", *selection).output.splitlines()]
    assert {"GatherToSliceFusion fired in 1 case", "ReshapeFusion MISSED"} <= set(lines)
    listed = cli("coverage", *selection, "--pass", "GatherToSliceFusion")
    assert listed.stdout.split() == ["passes/range[context=range-indices]"]
    assert "did you mean 'ReshapeFusion'" in cli("coverage", *selection, "--pass", "ReshapeFuson").output
