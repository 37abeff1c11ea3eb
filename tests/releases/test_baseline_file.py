from collections import Counter
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.baselines.file import fold, read_baseline, unfold
from conformance.baselines.gate import compare
from tests.releases.records import make_run

FILE = Path("known.yaml")


@pytest.fixture
def accept(cli, spec):
    def accept(*runs, flags=(), **record):
        folders = [make_run(f"run{number}", run, **record).folder for number, run in enumerate(runs)]
        assert cli("baseline", *folders, "--out", FILE, *flags).exit_code == 0
        return yaml.safe_load(FILE.read_text())["targets"]["jax"]

    return accept


def review(outcomes):
    run = make_run("later", outcomes)
    section = read_baseline(FILE).section("jax")
    rulings = (compare(result, run.cases[result.case], section) for result in run.results)
    return Counter(ruling.standing for ruling in rulings if ruling)


def fails(outcomes):
    return any(standing.fails for standing in review(outcomes))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sets(st.tuples(*[st.sampled_from(["1", "2x3", "()", "-0.5"])] * 3)))
def test_folded_ids_stand_for_exactly_the_same_cases(rows):
    ids = ["a/plain", *("a/b[x={},y={},z={}]".format(*row) for row in rows)]
    assert sorted(case for line in fold(ids) for case in unfold(line)) == sorted(ids)


def test_it_is_compact_and_exact(accept):
    failing = {f"a/b[x={x},y={y}]": "diverged:wrong element" for x in (1, 2) for y in (3, 4)}
    assert accept(failing | {"a/b[x=5,y=3]": "pass"})["failures"] == [
        {"verdict": "diverged", "cause": "wrong element", "cases": ["a/b[x=1|2,y=3|4]"]}
    ]
    seen = review(failing | {"a/b[x=5,y=3]": "diverged", "a/b[x=1,y=3]": "crash", "a/b[x=2,y=3]": "pass"})
    assert seen == {"known": 2, "new": 1, "changed": 1, "fixed": 1}


def test_a_missing_op_is_one_line_that_still_notices_changes(accept):
    lacking = {f"a/{number}": "unsupported" for number in range(20)}
    assert accept(lacking)["unsupported_ops"] == {"onnx.Gather": {"count": 20}}
    accept(lacking | {"a/works": "pass"})
    assert not fails(lacking)
    assert review({"a/works": "unsupported"})["new"]
    assert review({"a/1": "diverged"})["changed"]
    assert accept({"a/1": "pass"})["unsupported_ops"]["onnx.Gather"]["except"] == ["a/1", "a/works"]
    assert "unsupported_ops" not in accept(dict.fromkeys(lacking, "pass"))


def test_an_update_keeps_reasons_and_what_did_not_run(accept):
    accept({"a/1": "error:old words", "a/2": "diverged", "b/1": "epsilon"})
    FILE.write_text(FILE.read_text().replace("cause: old words", "reason: reported"))
    kept = {"verdict": "error", "cause": "new words", "reason": "reported", "cases": ["a/1"]}
    later = {"a/1": "error:new words", "a/2": "pass"}
    assert accept(later)["failures"] == [{"verdict": "epsilon", "cases": ["b/1"]}, kept]
    assert accept(later, flags=["--prune"])["failures"] == [kept]


def test_an_incomplete_run_prunes_nothing(accept, cli):
    accept({"a/1": "error", "a/2": "diverged"})
    before = FILE.read_text()
    make_run("cut", {"a/1": "error"}, complete=False)
    done = cli("baseline", "cut", "--prune", "--out", FILE)
    assert (done.exit_code, FILE.read_text()) == (2, before)


def test_a_memory_fault_may_take_any_of_its_forms(accept):
    accept({"a/stray": "crash:SIGSEGV", "a/division": "crash:SIGFPE"})
    first = FILE.read_text()
    assert not fails({"a/stray": "diverged:unexplained"})
    assert fails({"a/division": "diverged:unexplained"})
    accept({"a/stray": "diverged:unexplained", "a/division": "crash:SIGFPE"})
    assert FILE.read_text() == first


def test_runs_that_disagree_allow_both_verdicts_until_the_next_release(accept):
    accept({"a/1": "pass"}, {"a/1": "diverged"})
    assert review({"a/1": "pass"}) + review({"a/1": "diverged"}) == {"known": 1}
    assert accept({"a/1": "pass"})["failures"][0]["sometimes"] == ["pass"]
    assert "failures" not in accept({"a/1": "pass"}, version="2.0")


def test_another_processor_adds_to_what_is_known(accept):
    accept({"a/1": "diverged", "a/2": "pass"})
    section = accept({"a/1": "pass", "a/2": "epsilon"}, cpu="B (avx2, avx512f)")
    assert section["processors"] == ["avx2", "avx2, avx512f"]
    assert not fails({"a/1": "diverged", "a/2": "epsilon"})


def test_our_own_errors_are_never_accepted(cli, spec):
    make_run("run", {"a/1": "harness_error"})
    assert cli("baseline", "run", "--out", FILE).exit_code == 3
    assert "a/1" not in FILE.read_text()


def test_runs_of_two_releases_are_refused(cli, spec):
    make_run("old", {"a/1": "pass"})
    make_run("new", {"a/1": "pass"}, version="2.0")
    assert (cli("baseline", "old", "new", "--out", FILE).exit_code, FILE.exists()) == (2, False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("my notes\n", "not a baseline"),
        ("format: 2\ntargets: {}\n", "Upgrade"),
        ("format: 1\ntargets: {jax: {}, jax: {}}\n", "known.yaml:2: targets.jax: repeated key"),
        ("format: 1\ntargets: {jax: {failures: [{verdict: harness_error, cases: [a/1]}]}}\n", "verdict"),
        ("format: 1\ntargets: [\n", "known.yaml:3"),
        ("format: 1\ntargets:\n  jax:\n    failure: []\n", "known.yaml:4: targets.jax.failure: unknown key"),
        (
            "format: 1\ntargets: {jax: {failures: "
            "[{verdict: crash, cases: [a]}, {verdict: error, cases: [a]}]}}",
            "a is listed twice",
        ),
    ],
)
def test_a_bad_file_is_named_and_left_alone(cli, spec, text, words):
    FILE.write_text(text)
    make_run("run", {"a/1": "diverged"})
    for done in (cli("baseline", "run", "--out", FILE), cli("run", spec, "--baseline", FILE)):
        assert (done.exit_code, words in done.output) == (2, True)
    assert FILE.read_text() == text


def test_what_a_user_typed_stays_text(spec):
    failure = "{verdict: crash, reason: no, cause: !odd (1), cases: [1.10]}"
    FILE.write_text(
        f"format: 1\ntargets: {{jax: {{versions: {{jax: 1.20}}, failures: [{failure}]}}}}", "utf-16"
    )
    section = read_baseline(FILE).section("jax")
    assert (section.versions, str(section.failures["1.10"])) == ({"jax": "1.20"}, "crash: no")


def test_pruning_keeps_what_an_error_of_ours_left_unjudged(accept, cli):
    accept({"a/b": "diverged"})
    before = FILE.read_text()
    make_run("broken", {"a/b": "harness_error"})
    assert cli("baseline", "broken", "--prune", "--out", FILE).exit_code == 3
    assert FILE.read_text() == before


ODD_IDS = [
    "a/b[x=1|2]",
    "a/b[x=|]",
    "a/b[x=1|2][y=3]",
    "a/b[x=1,y]",
    "a/b[x=1|2,y=%41]",
    "a/[",
    "a/b[x==1|2]",
]


@pytest.mark.parametrize(
    "case", [*ODD_IDS, "caf\udce9/b[x=1]", "\x1b/b", "a/e\u0301", "a[x=1|2]/b"], ids=ascii
)
def test_any_id_passes_its_own_baseline_and_stands_for_no_other(accept, case):
    accept({case: "diverged", "a/b[x=3]": "diverged", "a/b[x=1]": "pass"})
    assert set(read_baseline(FILE).section("jax").failures) == {case, "a/b[x=3]"}
    assert review({case: "diverged", "a/b[x=1]": "diverged"}) == {"known": 1, "new": 1}
