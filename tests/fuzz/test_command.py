import itertools
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from conformance.cli import main
from conformance.ops.describe import call_text
from conformance.specs import load_cases
from conformance.store.reading import read_run
from conformance.tools.fuzz import Corpus, draw_cases
from conformance.workflows.fuzz import Search, fuzz
from conformance.workflows.run import parse_targets
from tests.planted.targets import planted

ROOT = Path(__file__).parents[2]
TARGET = planted("wrong-shape")
SEARCH = ("fuzz", "--op", "onnx.Gather", "--target", TARGET, "--jobs", 1, "--no-shrink")


def cli(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


@pytest.fixture(scope="module", autouse=True)
def _own_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("fuzzing"))
        patch.setenv("PYTHONPATH", str(ROOT))  # for the planted targets
        patch.setattr(
            "conformance.workflows.fuzz.bundled_suite", lambda: ROOT / "cases/siblings.yaml"
        )  # loads fast
        yield


@pytest.fixture(scope="module")
def found():
    return cli(*SEARCH, "--seed", 3, "--count", 20, "--out", "first")


def symptoms(folder):
    return {
        (result.verdict, str(result.cause))
        for result in read_run(Path(folder)).results
        if result.verdict.fails
    }


def test_each_symptom_gets_one_spec_that_replays_it(found):
    assert found.exit_code == 0
    assert "from --seed 3 --count 20" in found.output
    run, specs = read_run(Path("first")), list(Path("first/new").iterdir())
    assert set(run.cases) == {each.case.id for each in itertools.islice(draw_cases(3, ["onnx.Gather"]), 20)}
    assert 0 < len(specs) == len(symptoms("first")) < sum(result.verdict.fails for result in run.results)
    replay = re.search("Replay: conformance (.*)", found.output)[1].split()
    assert cli(*replay, "--out", "replay", "--check", "--no-shrink").exit_code == 1
    assert symptoms("replay") == symptoms("first")


@pytest.mark.parametrize("known", ["first", "known.yaml"])
def test_known_symptoms_are_not_new(found, known):
    cli("baseline", "first", "--out", "known.yaml")
    again = cli(*SEARCH, "--seed", 3, "--count", 8, "--out", "again", "--baseline", known)
    assert (again.exit_code, "No new failures" in again.output) == (0, True)
    assert symptoms("again")
    assert not Path("again/new").exists()


def test_a_failure_that_the_baseline_lacks_fails_the_check():
    Path("other.yaml").write_text(
        f"format: 1\ntargets: {{'{TARGET}': {{failures: [{{verdict: crash, cause: SIGFPE, cases: [a/b]}}]}}}}"
    )
    done = cli(*SEARCH, "--seed", 3, "--count", 2, "--out", "lacking", "--baseline", "other.yaml")
    assert done.exit_code == 1
    assert list(Path("lacking/new").iterdir())


def test_time_bounds_a_search_with_a_seed_of_its_own(found):
    done = cli(*SEARCH, "--seconds", 1, "--out", "timed", "--baseline", "first")
    seed, count = map(int, re.search(r"--seed (\d+) --count (\d+)", done.output).groups())
    cli(*SEARCH, "--seed", seed, "--count", count, "--out", "counted", "--baseline", "first")
    assert read_run(Path("timed")).cases == read_run(Path("counted")).cases


def test_the_passes_that_fire_steer_the_search_alike_for_any_number_of_jobs(monkeypatch):
    monkeypatch.setattr("conformance.workflows.fuzz._GENERATION", 16)
    monkeypatch.setattr(Corpus, "add_regions", lambda corpus, cases: None)  # so that only passes steer
    search = ("fuzz", "--op", "onnx.Gather", "-t", "onnxruntime", "--seed", 3, "--count", 48, "--no-shrink")
    runs = []
    for jobs in (1, 2):
        cli(*search, "--jobs", jobs, "--out", f"jobs-{jobs}")
        runs.append(read_run(Path(f"jobs-{jobs}")))
    assert runs[0].cases == runs[1].cases
    assert runs[0].record.selection.digest == runs[1].record.selection.digest
    unsteered = [each.case for each in itertools.islice(draw_cases(3, ["onnx.Gather"]), 48)]
    calls = {case.call for case in runs[0].cases.values()}
    assert all(call_text(case.program) in calls for case in unsteered[:16])
    assert not all(call_text(case.program) in calls for case in unsteered[16:])


def test_an_error_of_ours_is_no_finding_and_exits_with_3():
    done = cli("fuzz", "--seed", 3, "--count", 2, "--target", planted("harness-bug"), "--out", "ours")
    assert (done.exit_code, "No new failures" in done.output) == (3, True)


def test_an_interrupted_search_keeps_its_failures():
    def interrupt(phase, done, total):
        if (phase, done) == ("Cases", 5):
            raise KeyboardInterrupt

    search = Search(3, parse_targets([TARGET]), Path("cut"), count=1000, ops=["onnx.Gather"], jobs=1)
    outcome = fuzz(search, interrupt)
    assert (len(outcome.run.cases), outcome.run.record.complete) == (5, False)
    assert outcome.new
    assert all(path.is_file() for path in outcome.new)


def test_a_search_that_breaks_keeps_its_failing_cases():
    def fail(phase, done, total):
        if (phase, done) == ("Cases", 5):
            raise OSError("the terminal is gone")

    search = Search(3, parse_targets([TARGET]), Path("broken"), count=10, ops=["onnx.Gather"], jobs=1)
    with pytest.raises(OSError, match="the terminal is gone"):
        fuzz(search, fail)
    failing = {result.case for result in read_run(Path("broken")).results if result.verdict.fails}
    assert {case.id for case in load_cases([Path("broken/fuzz.yaml")])} >= failing != set()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--op", "onnx.Gathr"], "did you mean 'onnx.Gather'"),
        (["--op", "onnx.Add"], "unknown gather or select"),
        (["--count", 0], "--count"),
        (["--baseline", "missing.yaml"], "missing.yaml: can't be read"),
        (["--baseline", "."], "not a run folder"),
        (["--baseline", "first", "--out", "./first"], "would replace"),
    ],
)
def test_bad_usage_is_named(args, message):
    done = cli("fuzz", *args)
    assert done.exit_code == 2
    assert message in done.output
