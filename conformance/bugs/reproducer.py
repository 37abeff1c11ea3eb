"""A standalone script for a fault, offered only once it has been run and has shown that fault."""

import subprocess
import tempfile
from pathlib import Path

from conformance.bugs.probe import Witness
from conformance.core.cause import StrayMemory
from conformance.core.expectation import Answer
from conformance.core.literals import from_tensor_record
from conformance.core.result import Result, Verdict
from conformance.judge.refusals import refusal_cause
from conformance.runner.process import describe_status
from conformance.targets import Target
from conformance.targets.scripts import recipes
from conformance.targets.scripts.layout import AN_ERROR, script, shown

_WITH_SCRIPTS = (Verdict.DIVERGED, Verdict.EPSILON, Verdict.CRASH, Verdict.ACCEPTED_INVALID, Verdict.ERROR)

_SECONDS = 180
_ACTUAL = "\nactual   "


def verified_script(target: Target, witness: Witness) -> str | None:
    if witness.result.verdict not in _WITH_SCRIPTS:
        return None
    prepared, result = witness.prepared, witness.result
    expected = prepared.expectation.values if isinstance(prepared.expectation, Answer) else None
    for recipe in recipes(target, prepared.graph(target.dialects), prepared.feeds):
        text = script(recipe, expected, shape_only=_misstates_shape(result))
        if text and (ran := run_script(text, target)) and _shows(result, ran, target):
            return text
    return None


def run_script(text: str, target: Target) -> subprocess.CompletedProcess[str] | None:
    """None if it hangs."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "repro.py")
        path.write_text(text, encoding="utf-8")
        try:
            return subprocess.run(
                [target.interpreter(), path],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_SECONDS,
            )
        except subprocess.TimeoutExpired:
            return None


def _shows(result: Result, ran: subprocess.CompletedProcess[str], target: Target) -> bool:
    """A script that fails for a reason of its own, such as a missing import, shows nothing."""
    if "expected " not in ran.stdout:
        return False
    if result.verdict is Verdict.CRASH:
        return result.detail.endswith(f" {describe_status(ran.returncode)}")
    actual = ran.stdout.partition(_ACTUAL)[2]
    if ran.returncode == 0 or not actual:
        return False
    if result.verdict is Verdict.ERROR:
        message = target.tidy(actual.removeprefix(f"{AN_ERROR}: "))
        return refusal_cause(message) == refusal_cause(result.evidence["message"])
    if actual.startswith(AN_ERROR):
        return False
    seen = result.evidence.get("actual", {})
    if _misstates_shape(result) or "values" not in seen:
        return True
    # What a target reads from outside a tensor may differ from one process to the next.
    steady = result.verdict is not Verdict.ACCEPTED_INVALID and result.cause.stray_memory is StrayMemory.NO
    return not steady or actual.splitlines()[0] == shown(from_tensor_record(seen))


def _misstates_shape(result: Result) -> bool:
    return "stated_shape" in result.evidence
