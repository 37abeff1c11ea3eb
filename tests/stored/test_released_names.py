"""Names that users' notes, scripts and stored runs hold. The files in released/ are c2a2eef's own output."""

import csv
from pathlib import Path

import click
import pytest

from conformance.bugs.symptoms import Symptom, causes_of, finding_id
from conformance.cli import main
from conformance.core.cause import CauseKind
from conformance.core.result import Result, Route, Verdict, parse_cause
from conformance.runner.identity import program_key, selection_digest
from conformance.specs import load_cases

RELEASED = Path(__file__).with_name("released")
LINES = (RELEASED / "finding-ids.tsv").read_text(encoding="utf-8").splitlines()
FINDINGS = list(csv.DictReader(LINES, delimiter="\t", quoting=csv.QUOTE_NONE))

SPEC = """\
cases:
  - name: rows
    op: jax.numpy.take
    inputs:
      a: {shape: [5, 3], dtype: float32, values: extremes}
      indices: {shape: [4], dtype: int32, values: out_of_range}
    attrs: {axis: 0, mode: fill}
    tolerance: {by_target: {"openvino:precision=f32,ir=FP16": {rtol: 1e-3}}}
"""


def test_each_cause_keeps_its_spelling_and_its_findings_id():
    for row in FINDINGS:
        verdict = Verdict(row["verdict"])
        result = Result("", row["target"], verdict, Route.NATIVE, parse_cause(row["cause"], verdict))
        assert str(result.cause) == row["cause"]
        assert result.cause.kind is not CauseKind.UNKNOWN
        symptom = Symptom(verdict, causes_of(result)[0], row["rule"], row["op"])
        assert finding_id(row["target"], symptom) == row["id"]


@pytest.mark.parametrize("line", (RELEASED / "commands.txt").read_text().splitlines())
def test_each_command_keeps_its_options(line):
    name, *options = line.split()
    command = main.get_command(click.Context(main), name)
    assert set(options) <= {option for parameter in command.params for option in parameter.opts}


def test_pytest_keeps_its_options(pytestconfig):
    for name in ("target", "tier", "out", "baseline", "no-baseline", "jobs", "timeout"):
        assert pytestconfig.getoption(f"--conformance-{name}", default="gone") != "gone"


def test_a_stored_run_still_resumes_and_a_case_stays_in_its_shard(tmp_path):
    (tmp_path / "my.yaml").write_text(SPEC)
    (case,) = load_cases([tmp_path / "my.yaml"])
    assert (selection_digest([case]), program_key(case.program)) == ("a1d3692bac33d3b5", "2af0e325be7ae27e")
