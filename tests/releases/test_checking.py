"""`run --baseline` and pytest, on a target whose faults we change."""

import re
import shutil
from pathlib import Path

import pytest

from tests.fronts.test_pytest_plugin import closing_line, run_pytest
from tests.releases.fakes import CHANGING

TARGET, KNOWN = f"--conformance-target={CHANGING}", "--conformance-baseline=known.yaml"


@pytest.fixture
def check(cli, spec, monkeypatch):
    """With a baseline in which the three `pick` cases are rounded."""

    def check(fault, release="1.0.0", flags=("--baseline", "known.yaml")):
        monkeypatch.setenv("FAULT", fault)
        monkeypatch.setenv("RELEASE", release)
        return cli("run", spec, "-t", CHANGING, "--out", "out", "--no-shrink", "-j1", *flags)

    check("rounding", flags=())
    cli("baseline", "out", "--out", "known.yaml")
    return check


def test_only_new_and_changed_failures_fail(check):
    done = check("rounding")
    assert (done.exit_code, "3 known, 0 new, 0 changed, 0 fixed, 0 stale" in done.output) == (0, True)
    done = check("wrong-shape")
    assert (done.exit_code, "0 known, 1 new, 3 changed" in done.output) == (1, True)
    done = check("none", "2.0.0")
    assert (done.exit_code, "3 fixed" in done.output) == (0, True)
    assert "was taken on fake 1.0.0, and this is fake 2.0.0" in done.output


def test_a_removed_case_is_stale_and_one_of_a_larger_tier_is_not(check, cli, spec):
    spec.write_text(spec.read_text().replace("[2, 3, 4]}", "[2, 3]}\n    tier: full"))
    done = check("rounding")
    assert (done.exit_code, "1 stale\n  stale: my/pick[length=4]" in done.output) == (0, True)
    cli("baseline", "out", "--out", "known.yaml")
    assert "my/pick[length=2|3]" in Path("known.yaml").read_text()


def test_a_fluke_is_not_put_down_to_other_kernels(check, monkeypatch):
    known = Path("known.yaml")
    known.write_text(re.sub(r"processors: .*", "processors: [avx2]", known.read_text()))
    monkeypatch.setattr("conformance.baselines.gate.processor", lambda: "B (avx2, avx512f)")
    done = check("once")
    assert (done.exit_code, "new: my/scalar" in done.output) == (1, True)


@pytest.mark.parametrize(("cpu", "code"), [("B (avx2, avx512f)", 0), ("A (avx2)", 1)])
def test_a_fault_of_kernels_that_the_baseline_never_saw_is_told_apart(check, monkeypatch, cpu, code):
    known = Path("known.yaml")
    lines = [
        "    processors: [avx2]" if "processors" in line else line for line in known.read_text().split("\n")
    ]
    known.write_text("\n".join(lines))
    monkeypatch.setattr("conformance.baselines.gate.processor", lambda: cpu)
    done = check("wrong-shape")
    assert (done.exit_code, "on the AVX2 kernels" in done.output) == (code, not code)


def test_pytest_shows_known_failures_as_xfail_and_fails_on_others(check, spec, monkeypatch):
    known = Path("known.yaml")
    known.write_text(re.sub(r"(?m)^      reason: .*", "      reason: by design", known.read_text()))
    done = run_pytest(spec, TARGET, KNOWN, "-rx")
    assert (closing_line(done), "epsilon: by design" in done.stdout) == ("1 passed, 3 xfailed", True)
    monkeypatch.setenv("FAULT", "wrong-element")
    assert closing_line(run_pytest(spec, TARGET, KNOWN)) == "3 failed, 1 passed"


def test_pytest_reports_fixes_stale_entries_and_other_releases_across_xdist(check, spec, monkeypatch):
    spec.write_text(spec.read_text().replace("[2, 3, 4]", "[2, 3]"))
    monkeypatch.setenv("FAULT", "none")
    monkeypatch.setenv("RELEASE", "2.0.0")
    done = run_pytest(spec, TARGET, KNOWN, "-n1")
    assert done.returncode == 0
    for words in ("Fixed since the baseline (2)", "Stale in the baseline (1)", "this is fake 2.0.0"):
        assert words in done.stdout


def test_only_the_suites_own_baseline_applies_unasked(check, spec):
    Path("suite/baselines").mkdir(parents=True)
    shutil.copy(spec, "suite")
    shutil.copy("known.yaml", "suite/baselines/bundled.yaml")
    assert closing_line(run_pytest("suite", TARGET)) == "1 passed, 3 xfailed"
    assert closing_line(run_pytest("suite", TARGET, "--conformance-no-baseline")) == "3 failed, 1 passed"
    assert closing_line(run_pytest(spec, TARGET)) == "3 failed, 1 passed"
