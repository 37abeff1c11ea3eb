import json
from pathlib import Path

import pytest

from tests.releases.fakes import RELEASED
from tests.releases.records import make_run

OLD = {"a/breaks": "pass", "a/heals": "crash:SIGFPE", "a/shifts": "error:one", "a/stays": "epsilon:x"}
NEW = {
    "a/breaks": "diverged:wrong element",
    "a/heals": "pass",
    "a/shifts": "error:two",
    "a/stays": "epsilon:x",
}

pytestmark = pytest.mark.usefixtures("spec")


def test_changes_are_sorted_into_kinds_and_findings(cli):
    make_run("old", OLD | {"a/dropped": "pass"})
    make_run("new", NEW | {"a/added": "crash"}, version="2.0", target="jax:version=2.0")
    done = cli("diff", "old", "new", "--format", "json")
    (comparison,) = json.loads(done.stdout)["comparisons"]
    assert done.exit_code == 1
    assert [(each["kind"], [case["case"] for case in each["cases"]]) for each in comparison["changes"]] == [
        ("regression", ["a/breaks"]),
        ("fix", ["a/heals"]),
        ("changed", ["a/shifts"]),
    ]
    assert all(each["finding"] for each in comparison["changes"])
    assert (comparison["added"], comparison["removed"]) == ({"a/added": "crash"}, ["a/dropped"])
    assert "a/breaks: pass -> diverged (wrong element)" in cli("diff", "old", "new").stdout


def test_new_and_edited_cases_are_no_regressions(cli):
    make_run("old", {"a/edited": "pass", "a/kept": "pass"})
    make_run("new", {"a/edited": "diverged", "a/added": "diverged", "a/kept": "pass"})
    cases = Path("new/cases.jsonl")
    cases.write_text(cases.read_text().replace('"attrs":{}', '"attrs":{"axis":1}', 1))
    done = cli("diff", "old", "new")
    assert (done.exit_code, "new or edited: 2 (2 failing)" in done.stdout) == (0, True)


def test_markdown_keeps_text_as_text(cli):
    make_run("old", {"a/b": "pass"})
    make_run("new", {"a/b": "error:<img src=x> [a](b)\n# title"})
    text = cli("diff", "old", "new", "--format", "markdown").stdout
    assert r"\<img src=x\> \[a\](b) \# title" in text


def test_our_own_errors_are_no_clean_bill(cli):
    make_run("old", {"a/b": "pass"})
    make_run("new", {"a/b": "harness_error"})
    assert cli("diff", "old", "new").exit_code == 3


@pytest.mark.parametrize("unfinished", ["old", "new"])
def test_an_incomplete_run_is_no_clean_bill(cli, unfinished):
    for name in ("old", "new"):
        make_run(name, {"a/b": "pass"}, complete=name != unfinished)
    done = cli("diff", "old", "new")
    assert (done.exit_code, f"{unfinished} is incomplete" in done.stderr) == (2, True)


def test_a_target_that_was_not_compared_is_named(cli):
    make_run("old", {"a/b": "pass"})
    make_run("new", {"renamed/b": "diverged"})
    assert "nothing was compared for jax" in cli("diff", "old", "new").stderr
    assert not cli("diff", "old", "old").stderr


@pytest.mark.parametrize(
    "new",
    [
        {"outcomes": {"b/b": "diverged"}},
        {"attrs": {"axis": 1}},
        {"outcomes": {}},
        {"outcomes": {"a/b": "not_applicable"}},
    ],
)
def test_a_diff_of_nothing_is_no_clean_bill(cli, new):
    make_run("old", {"a/b": "pass"})
    make_run("new", **{"outcomes": {"a/b": "diverged"}} | new)
    done = cli("diff", "old", "new")
    assert (done.exit_code, "Error: nothing was compared" in done.stderr) == (2, True)


def test_an_error_of_ours_in_the_old_run_may_hide_a_regression(cli):
    make_run("old", {"a/b": "harness_error"})
    make_run("new", {"a/b": "diverged"})
    assert cli("diff", "old", "new").exit_code == 3


def test_one_run_compares_its_releases_oldest_first(cli, spec, wheels):
    cli(
        "run",
        spec,
        "-t",
        f"{RELEASED}:version=2",
        "-t",
        f"{RELEASED}:version=1.3",
        "--no-shrink",
        "--out",
        "out",
    )
    done = cli("diff", "out")
    assert (done.exit_code, "regressions: 3" in done.stdout) == (1, True)
    make_run("lone", OLD)
    assert [cli("diff", *runs).exit_code for runs in (["lone"], ["lone", "out"], ["lone", "none"])] == [2] * 3
