"""Findings as a user meets them: from `run`, from `shrink`, and with notes."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.bugs.conftest import ROOT
from tests.planted.targets import planted

ROUNDING = planted("rounding")
NEGATIVE_ZERO = """\
cases:
  - name: "zero"
    op: onnx.Where
    inputs:
      condition: {dtype: bool, values: [true, false, true]}
      X: {dtype: float32, values: [1, 2, -0.0]}
      Y: {dtype: float32, values: [4, 5, 6]}
"""


def test_a_compressed_table_is_said_to_be_rounded_through_float16(spec, cli, stored):
    example = ROOT / "examples/gather-and-select.yaml"
    cli("run", example, "--case", "*/constant-table", "-t", "openvino:ir=fp16", "--out", "run")
    (finding,) = stored("run", "findings.json")
    assert "values rounded through float16" in finding["title"]
    issue = Path("run", finding["issue"]).read_text()
    record = stored("run", "run.json")
    assert f"openvino {record['targets']['openvino:ir=fp16']['versions']['openvino']}" in issue
    assert all(
        part in issue for part in ("CPU: ", "## The contract", Path("run", finding["repro"]).read_text())
    )
    assert cli("run", Path("run", finding["spec"]), "-t", "openvino:ir=fp16", "--check").exit_code == 1
    assert cli("run", Path("run", finding["spec"]), "-t", "openvino", "--check").exit_code == 0


def test_shrink_finishes_what_run_left(spec, cli, stored):
    cli("run", spec, "-t", ROUNDING, "--out", "run", "--no-shrink")
    (before,) = stored("run", "findings.json")
    assert (before["shrunk"], before["repeats"]) == (False, True)
    assert cli("shrink", "run").exit_code == 0
    (after,) = stored("run", "findings.json")
    assert (after["shrunk"], after["id"], after["cases"]) == (True, before["id"], before["cases"])
    assert after["call"].startswith("data: float32[1]\n")
    assert "Nothing is left to shrink" in cli("shrink", "run").output


def test_shrink_takes_one_case_and_leaves_the_findings_alone(spec, cli, stored):
    cli("run", spec, "-t", ROUNDING, "--out", "run", "--no-shrink")
    before = stored("run", "findings.json")
    assert "data: float32[1]" in cli("shrink", "run", "--case", "my/pick[length=4]").output
    assert len(list(Path("run/shrunk").glob("*/case.yaml"))) == 1
    assert stored("run", "findings.json") == before


def test_shrink_gives_a_pytest_run_its_scripts(spec, cli, stored):
    Path("zero.yaml").write_text(NEGATIVE_ZERO)
    options = ["--conformance-target=onnxruntime", "--conformance-out=run"]
    subprocess.run([sys.executable, "-m", "pytest", "zero.yaml", *options], capture_output=True)
    assert stored("run", "findings.json")[0]["repro"] is None
    assert cli("shrink", "run").exit_code == 0
    (finding,) = stored("run", "findings.json")
    assert (
        subprocess.run([sys.executable, Path("run", finding["repro"])], capture_output=True).returncode == 1
    )


def test_shrink_says_what_stops_it(spec, cli):
    cli("run", spec, "-t", ROUNDING, "--out", "run", "--no-shrink")
    complaints = {
        ("nowhere",): "not a run folder",
        ("run", "-t", "jax"): "the run has no target jax",
        ("run", "--case", "my/scalar"): "doesn't fail",
        ("run",): "has changed or gone",
    }
    spec.write_text(spec.read_text().replace("0.1,", "0.7,"))
    for args, complaint in complaints.items():
        done = cli("shrink", *args)
        assert (done.exit_code, complaint in done.output) == (2, True), done.output
    assert not Path("nowhere").exists()


def test_a_fault_that_a_fresh_process_does_not_repeat_is_marked(spec, cli, stored):
    cli("run", spec, "-t", planted("wrong-shape-once"), "--out", "run", "--jobs", 1, "-k", "scalar")
    assert [finding["repeats"] for finding in stored("run", "findings.json")] == [False]


def test_a_note_is_attached_and_changes_no_verdict(spec, cli, stored):
    Path("notes.yaml").write_text(
        "notes:\n- {cause: 'rounded *', link: 'https://example.com/1', known_limitation: true}\n"
    )
    done = cli("run", spec, "-t", ROUNDING, "--out", "run", "--no-shrink", "--check", "--notes", "notes.yaml")
    (finding,) = stored("run", "findings.json")
    assert (done.exit_code, finding["verdict"]) == (1, "epsilon")
    assert finding["note"] == {"text": "", "link": "https://example.com/1", "known_limitation": True}
    Path("notes.yaml").write_text(f"notes:\n- {{finding: {finding['id']}, text: fixed upstream}}\n")
    cli("shrink", "run", "--notes", "notes.yaml")
    assert stored("run", "findings.json")[0]["note"]["text"] == "fixed upstream"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("- 1", "not a notes file"),
        ("notes:\n- {text: hi}", "notes.yaml:2: notes[0]: say which findings"),
        ("notes:\n- {cause: x, link: 'javascript:alert(1)'}", "starts with https://"),
        ("notes:\n- {cause: x, lnk: y}", "unknown key 'lnk'; did you mean 'link'?"),
    ],
)
def test_a_bad_notes_file_is_named(spec, cli, text, complaint):
    Path("notes.yaml").write_text(text)
    done = cli("run", spec, "--notes", "notes.yaml")
    assert (done.exit_code, complaint in done.output) == (2, True), done.output
