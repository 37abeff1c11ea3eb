"""One target is one target however it is spelled: in tolerances, baselines, notes, diffs and reports."""

import json
import re
from pathlib import Path

import pytest
import yaml

from conformance.baselines.file import read_baseline
from conformance.bugs import group
from conformance.bugs.notes import NoteRule, read_notes
from conformance.core.case import Bounds, Tolerance
from conformance.core.errors import InputWarning
from conformance.targets.registry import target_id, target_pattern
from conformance.workflows.run import parse_targets
from tests.fronts.test_pytest_plugin import closing_line, run_pytest
from tests.releases.records import make_run

ROUNDED = """\
cases:
  - name: tenth
    op: onnx.Gather
    inputs:
      data: {dtype: float32, values: [0.1, 0.2, 0.3], constant: true}
      indices: {dtype: int64, values: [0, 2]}
"""


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("openvino:precision=f32,device=cpu,ir=None", "openvino"),
        ("openvino:precision=BF16,ir=FP16,device=gpu", "openvino:device=GPU,ir=fp16,precision=bf16"),
        ("onnxruntime:provider=cpu", "onnxruntime"),
        ("onnxruntime:provider=CUDAExecutionProvider", "onnxruntime:provider=cuda"),
        ("jax:version=0.6.0,jit=TRUE", "jax:version=0.6"),
        ("not.installed.Adapter:python=/Env/python", "not.installed.Adapter:python=/Env/python"),
    ],
)
def test_spellings_share_an_id(text, canonical):
    assert (str(target_id(text)), target_id(text)) == (canonical, target_id(canonical))


@pytest.mark.parametrize(
    ("pattern", "matching", "other"),
    [
        ("openvino:ir=fp16", "openvino:ir=FP16,version=2025.3.0", "openvino"),
        ("openvino:precision=f32", "openvino", "openvino:precision=bf16"),
        ("OpenVINO: ir = FP16", "openvino:ir=fp16", "openvino-onnx:ir=fp16"),
        ("jax:version=0.6", "jax:version=0.6.0", "jax"),
        ("my-runtime", "my-runtime:python=env/python", "jax"),
    ],
)
def test_a_pattern_asks_for_the_options_in_effect(pattern, matching, other):
    assert [target_pattern(pattern).matches(target_id(text)) for text in (matching, other)] == [True, False]


@pytest.mark.parametrize("text", ["openvino:ir=f16", "openvino:irr=fp16", "jax:version=new", "onnxrutime"])
def test_a_pattern_that_could_match_nothing_has_a_problem(text):
    assert target_pattern(text).problem


def test_a_tolerance_covers_another_spelling_and_a_mistyped_one_is_named(cli, spec):
    spec.write_text(ROUNDED + '    tolerance: {by_target: {"openvino:ir=fp16": {rtol: 1e-3}}}\n')
    done = cli("run", spec, "-t", "openvino:ir=FP16", "--check", "--out", "run")
    assert (done.exit_code, "tolerated" in done.output) == (0, True)
    spec.write_text(spec.read_text().replace("fp16", "f16"))
    done = cli("run", spec, "-t", "openvino:ir=fp16", "--check", "--no-shrink", "--out", "run")
    assert (done.exit_code, done.stderr.count("Warning: my.yaml:7: ")) == (1, 1)
    assert "Did you mean fp16?" in done.stderr
    assert "Did you mean fp16?" in run_pytest(spec, "--collect-only").stdout


@pytest.mark.parametrize("order", [1, -1])
def test_a_tolerance_for_a_default_yields_to_one_for_a_chosen_option(order):
    keys = [("openvino:ir=fp16", Bounds(rtol=1)), ("openvino:precision=f32", Bounds(rtol=2))][::order]
    tolerance = Tolerance(by_target={target_pattern(key): bounds for key, bounds in keys})
    assert [tolerance.bounds("", target_id(text)).rtol for text in ("openvino:ir=fp16", "openvino")] == [1, 2]


def test_two_spellings_run_once():
    targets = parse_targets(["openvino:ir=FP16", "jax", "openvino:precision=f32,ir=fp16"])
    assert [target.text for target in targets] == ["openvino:ir=FP16", "jax"]


@pytest.mark.parametrize(("target", "hint"), [("onnxrutime", "'onnxruntime'?"), ("openvino:ir=f16", "fp16?")])
def test_a_note_with_a_mistyped_target_still_opens_with_a_warning(tmp_path, target, hint):
    (tmp_path / "notes.yaml").write_text(
        json.dumps({"notes": [{"target": target, "cause": "*", "text": "seen"}]})
    )
    with pytest.warns(InputWarning, match=re.escape(hint)):
        assert len(read_notes(tmp_path / "notes.yaml")) == 1


def test_a_spelled_out_default_keeps_its_baseline_on_both_fronts(cli, spec):
    spec.write_text(ROUNDED)
    cli("run", spec, "-t", "openvino:ir=fp16", "--no-shrink", "--out", "run")
    cli("baseline", "run", "--out", "known.yaml")
    spelled = "openvino:precision=f32,ir=FP16"
    done = cli("run", spec, "-t", spelled, "--no-shrink", "--baseline", "known.yaml", "--out", "again")
    assert (done.exit_code, "1 known, 0 new" in done.output) == (0, True)
    done = run_pytest(spec, f"--conformance-target={spelled}", "--conformance-baseline=known.yaml")
    assert closing_line(done) == "1 xfailed"
    cli("baseline", "again", "--out", "known.yaml")
    assert list(yaml.safe_load(Path("known.yaml").read_text())["targets"]) == ["openvino:ir=fp16"]


def test_a_baseline_with_a_section_for_each_spelling_keeps_both(cli, spec):
    sections = {"jax": "crash", "jax:jit=true": "error"}
    targets = {
        text: {"failures": [{"verdict": verdict, "cases": ["a/1"]}]} for text, verdict in sections.items()
    }
    Path("known.yaml").write_text(json.dumps({"format": 1, "targets": targets}))
    baseline = read_baseline(Path("known.yaml"))
    assert {text: baseline.section(text).failures["a/1"].verdict for text in sections} == sections


def test_a_diff_and_a_report_join_two_spellings(cli, spec):
    make_run("old", {"a/1": "pass"}, target="jax")
    make_run("new", {"a/1": "diverged:wrong element"}, target="jax:jit=TRUE", version="2.0")
    assert cli("diff", "old", "new").exit_code == 1
    cli("report", "old", "new", "--out", "report")
    assert [path.name for path in Path("report/badges").iterdir()] == ["jax.svg"]


@pytest.mark.parametrize(
    ("target", "matches"),
    [("JAX", True), ("J*", True), ("jax:jit=true", True), ("jax:jit=false", False), ("ONNXRUNTIME", False)],
)
def test_a_notes_target_is_matched_by_identity(spec, target, matches):
    (finding,) = group(make_run("run", {"a/1": "crash:SIGFPE"}, target="jax:device=CPU"))
    assert NoteRule(target=target, cause="SIGFPE", text="seen").matches(finding) is matches


def test_a_note_on_a_findings_id_survives_a_spelled_out_default(spec):
    (plain,) = group(make_run("plain", {"a/1": "crash:SIGFPE"}, target="jax"))
    (spelled,) = group(make_run("spelled", {"a/1": "crash:SIGFPE"}, target="jax:jit=true"))
    assert all(NoteRule(finding=name, text="seen").matches(spelled) for name in (plain.id, spelled.id))
