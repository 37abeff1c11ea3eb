"""Every reader holds a run's files to the run's own record."""

import json
import shutil
from pathlib import Path

import pytest

import conformance
from tests.conftest import ROOT, SPEC
from tests.fronts.test_pytest_plugin import ORT, ROUNDING, run_pytest
from tests.planted.targets import planted

RUN = ("run", "my.yaml", "-t", "onnxruntime", "-t", planted("rounding"), "-j1", "--no-shrink")


def keep_lines(choose):
    return lambda path: path.write_bytes(b"".join(choose(path.read_bytes().splitlines(keepends=True))))


DAMAGE = {
    "cut at a line's end": keep_lines(lambda lines: lines[:-1]),
    "cut in a line": lambda path: path.write_bytes(path.read_bytes()[:-9]),
    "emptied": keep_lines(lambda lines: []),
    "deleted": Path.unlink,
    "a line removed": keep_lines(lambda lines: [lines[0], *lines[2:]]),
    "a line overwritten": keep_lines(lambda lines: [lines[0], lines[0], *lines[2:]]),
}


@pytest.fixture(scope="module")
def sound(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("PYTHONPATH", str(ROOT))
        Path("my.yaml").write_text(SPEC)
        assert cli(*RUN, "--out", "run").exit_code == 0
        assert cli("baseline", "run", "--out", "known.yaml").exit_code == 0
    return folder


@pytest.fixture
def _copied(sound, spec):
    shutil.copytree(sound, ".", dirs_exist_ok=True)
    shutil.copytree("run", "good")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def as_released(folder):
    """Leaves out of a run's record what the first release didn't write."""
    record = json.loads(Path(folder, "run.json").read_text())
    record.pop("result_lines", None)
    Path(folder, "run.json").write_text(json.dumps(record))


@pytest.mark.usefixtures("_copied")
@pytest.mark.parametrize("released", [False, True], ids=["new", "released"])
@pytest.mark.parametrize("name", ["cases.jsonl", "results.jsonl", "findings.json", "bugs.json"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_refused_by_the_name_of_its_file(damage, name, released):
    if released:
        as_released("run")
    assert len(conformance.read_run("run").results) == 8
    DAMAGE[damage](Path("run", name))
    with pytest.raises(conformance.UsageError, match=name):
        conformance.read_run("run")


@pytest.mark.usefixtures("_copied")
def test_findings_must_cover_the_failures():
    Path("run/findings.json").write_text("[]")
    with pytest.raises(conformance.UsageError, match="no finding for my/pick"):
        conformance.read_run("run")


@pytest.mark.usefixtures("_copied")
def test_each_failure_must_be_in_one_entry_of_the_bugs(stored):
    bugs = stored("run", "bugs.json")["bugs"]
    complaints = {
        "no entry for my/pick": {"format": 1, "bugs": []},
        "several entries for my/pick": {"format": 1, "bugs": bugs + bugs},
        "Upgrade": {"format": 2, "bugs": bugs},
    }
    for complaint, content in complaints.items():
        Path("run/bugs.json").write_text(json.dumps(content))
        with pytest.raises(conformance.UsageError, match=complaint):
            conformance.read_run("run")


@pytest.mark.usefixtures("_copied")
@pytest.mark.parametrize(
    "command",
    [
        ("diff", "good", "run"),
        ("diff", "run", "good"),
        ("report", "run", "--out", "report"),
        ("baseline", "run", "--prune", "--out", "known.yaml"),
        ("shrink", "run"),
        ("fuzz", "--baseline", "run", "-t", "onnxruntime", "--count", "1"),
        ("bisect", "--run", "run", "--finding", "any", "--from", "1"),
        (*RUN, "--out", "run", "--resume"),
    ],
    ids=lambda command: command[0],
)
def test_every_reader_refuses_and_changes_nothing(cli, command):
    DAMAGE["cut at a line's end"](Path("run/results.jsonl"))
    before = contents()
    done = cli(*command)
    assert (done.exit_code, "results.jsonl is damaged: it has 7 of the run's 8" in done.stderr) == (2, True)
    assert contents() == before


@pytest.mark.usefixtures("_copied")
def test_a_last_newline_that_an_editor_dropped_is_no_damage():
    path = Path("run/results.jsonl")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert conformance.read_run("run").results == conformance.read_run("good").results


@pytest.mark.usefixtures("_copied")
def test_resuming_a_complete_run_says_so_changes_nothing_and_still_checks(cli):
    before = contents()
    done = cli(*RUN, "--out", "run", "--resume", "--check")
    assert (done.exit_code, "Nothing was run: run is already complete" in done.output) == (1, True)
    assert "4 cases in " not in done.output
    assert contents() == before


@pytest.mark.usefixtures("_copied")
def test_lost_results_can_be_run_again(cli):
    DAMAGE["a line removed"](Path("run/results.jsonl"))
    record = Path("run/run.json")
    record.write_text(record.read_text().replace('"complete": true', '"complete": false'))
    assert cli(*RUN, "--out", "run", "--resume").exit_code == 0
    assert conformance.read_run("run").results == conformance.read_run("good").results


def test_shards_and_the_run_that_they_make_are_checked(cli, spec):
    for index in (1, 2):
        cli("run", spec, "-t", "onnxruntime", "-j1", "--shard", f"{index}/2", "--out", index)
    assert cli("report", 1, 2, "--out", "joined").exit_code == 0
    Path("joined/results.jsonl").write_text("")
    assert cli("report", "joined", "--out", "again").exit_code == 2
    for index in "12":
        Path(index, "results.jsonl").unlink(missing_ok=True)
    assert cli("report", 1, 2, "--out", "again").exit_code == 2


def test_pruning_needs_every_shard(spec, cli):
    for index in (1, 2):
        cli(*RUN, "--shard", f"{index}/2", "--out", index)
    assert cli("baseline", 1, 2, "--prune", "--out", "known.yaml").exit_code == 0
    before = Path("known.yaml").read_text()
    done = cli("baseline", 1, "--prune", "--out", "known.yaml")
    assert (done.exit_code, "shard 2/2" in done.output, Path("known.yaml").read_text()) == (2, True, before)


def test_a_session_that_deselected_some_targets_opens_whole_and_is_checked(spec):
    run_pytest(spec, ORT, ROUNDING, "-k", "scalar or not Planted", "--conformance-out=run")
    shutil.copytree("run", "released")
    as_released("released")
    for folder in ("run", "released"):
        run = conformance.read_run(folder)
        assert (run.complete, len(run.results)) == (True, 5)
    DAMAGE["cut at a line's end"](Path("run/results.jsonl"))
    DAMAGE["a line removed"](Path("released/results.jsonl"))
    for folder in ("run", "released"):
        with pytest.raises(conformance.UsageError, match=r"results\.jsonl"):
            conformance.read_run(folder)


def test_the_last_failures_never_pass_for_a_whole_run(spec):
    run_pytest(spec, ROUNDING, "--conformance-out=run")
    before = {path: path.read_bytes() for path in Path("run").glob("*.json*")}
    done = run_pytest(spec, ROUNDING, "--conformance-out=run", "--lf")
    assert (done.returncode, "is left as it was" in done.stdout) == (1, True)
    assert {path: path.read_bytes() for path in before} == before
    one = f"{spec}::my/pick[length=2]@{planted('rounding')}"
    assert "is left as it was" in run_pytest(one, ROUNDING, "--conformance-out=run", "--lf").stdout
    run_pytest(".", ROUNDING, "--conformance-out=part", "--lf")
    part = conformance.read_run("part")
    assert (part.complete, len(part.results)) == (False, 3)
