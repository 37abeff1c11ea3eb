"""A finding's title and severity."""

from collections.abc import Sequence

from conformance.core.result import Verdict
from conformance.findings.symptoms import Symptom

SEVERITY = {
    Verdict.HARNESS_ERROR: 1,
    Verdict.CRASH: 1,
    Verdict.TIMEOUT: 1,
    Verdict.DIVERGED: 1,
    Verdict.EPSILON: 2,
    Verdict.ACCEPTED_INVALID: 2,
    Verdict.ERROR: 3,
    Verdict.UNSUPPORTED: 4,
}
_MOST_NAMED_OPS = 3


def title(symptom: Symptom, ops: Sequence[str], trigger: str, also: Sequence[str]) -> str:
    """`also` has the causes that show only beside this one, and so have no finding of their own."""
    text = _what_happens(symptom)
    if 0 < len(ops) <= _MOST_NAMED_OPS and symptom.verdict not in (
        Verdict.UNSUPPORTED,
        Verdict.HARNESS_ERROR,
    ):
        text = f"{', '.join(ops)}: {text}"
    else:
        text = text[0].upper() + text[1:]
    remarks = "; ".join(filter(None, [trigger, "also " * bool(also) + ", ".join(also)]))
    return f"{text} ({remarks})" if remarks else text


def _what_happens(symptom: Symptom) -> str:
    cause = symptom.cause
    invalid = f" on a program that breaks the rule {symptom.rule}" if symptom.rule else ""
    match symptom.verdict:
        case Verdict.CRASH:
            return f"crashes with {cause}{invalid}"
        case Verdict.TIMEOUT:
            return f"hangs{invalid}"
        case Verdict.ACCEPTED_INVALID:
            return f"accepts a program that breaks the rule {symptom.rule}"
        case Verdict.HARNESS_ERROR:
            return "an error of this tool or its set-up, not of the target"
        case Verdict.UNSUPPORTED:
            return cause if symptom.names_a_mechanism else f"not supported: {cause}"
        case Verdict.ERROR:
            return f"fails on a valid program: {cause}"
    if cause.startswith("rounded"):
        return f"values {cause}"
    if symptom.names_a_mechanism or "wrong" in cause or symptom.verdict is Verdict.EPSILON:
        return cause
    return f"wrong answer, {cause}"
