"""What users stored with a released format must open, whole. The samples are never edited."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from conformance.bugs.notes import read_notes
from conformance.store.reading import read_run
from conformance.store.writing import to_json

SAMPLES = sorted(Path(__file__).parent.glob("format-*"))


@pytest.fixture(params=SAMPLES, ids=lambda path: path.name, autouse=True)
def _in_a_copy(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "copy"))


def keeps(stored, read):
    """Whether all that was stored was read. A later release may add keys."""
    if isinstance(stored, dict):
        return all(key in read and keeps(part, read[key]) for key, part in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(read) and all(map(keeps, stored, read))
    return stored == read


def lines(name):
    return [json.loads(line) for line in Path("run", name).read_text().splitlines()]


def test_the_run_folder_opens_whole():
    run = read_run(Path("run"))
    results = {(result.case, result.target): json.loads(to_json(result)) for result in run.results}
    assert keeps(json.loads(Path("run/run.json").read_text()), asdict(run.record))
    assert keeps(json.loads(Path("run/findings.json").read_text()), list(map(asdict, run.findings)))
    assert all(keeps(line, asdict(run.cases[line["id"]])) for line in lines("cases.jsonl"))
    assert all(keeps(line, results[line["case"], line["target"]]) for line in lines("results.jsonl"))


def test_it_makes_a_report(cli):
    assert cli("report", "run", "--notes", "notes.yaml", "--out", "report").exit_code == 0
    assert "sign of zero lost" in Path("report/summary.md").read_text()


def test_the_spec_gives_the_same_cases_and_the_baseline_still_covers_them(cli, stored):
    assert (
        cli("run", "spec.yaml", "-t", "onnxruntime", "--baseline", "known.yaml", "--out", "new").exit_code
        == 0
    )
    new = {line["id"]: line for line in stored("new", "cases.jsonl")}
    assert set(new) == {line["id"] for line in lines("cases.jsonl")}
    for line in lines("cases.jsonl"):
        assert keeps({key: line[key] for key in ("op", "attrs", "inputs", "expected")}, new[line["id"]])


def test_the_notes_open():
    assert [note.known_limitation for note in read_notes(Path("notes.yaml"))] == [True]


def test_the_run_resumes_with_its_finding_and_its_note(cli, stored):
    (before,) = stored("run", "findings.json")
    results = Path("run/results.jsonl")
    results.write_text("".join(results.read_text().splitlines(keepends=True)[:-2]))
    record = stored("run", "run.json") | {"complete": False}
    cli("run", "spec.yaml", "-t", "onnxruntime", "-k", "invalid", "--out", "here")
    here = stored("here", "run.json")  # only this machine's versions can resume
    Path("run/run.json").write_text(
        json.dumps(record | {key: here[key] for key in ("targets", "tool_version")})
    )
    done = cli("run", "spec.yaml", "-t", "onnxruntime", "--notes", "notes.yaml", "--out", "run", "--resume")
    (after,) = stored("run", "findings.json")
    assert (done.exit_code, len(lines("results.jsonl"))) == (0, record["selection"]["count"])
    assert (after["id"], after["note"]) == (before["id"], before["note"])
