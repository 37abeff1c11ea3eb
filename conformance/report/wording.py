"""The words that all outputs share."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from conformance.core.result import Verdict


class Term(NamedTuple):
    label: str
    meaning: str


# From the worst down. Reports list verdicts in this order.
TERMS = {
    Verdict.DIVERGED: Term("wrong", "A wrong dtype, shape or element."),
    Verdict.CRASH: Term("crash", "The process died on this case."),
    Verdict.TIMEOUT: Term("timeout", "The process hung on this case."),
    Verdict.EPSILON: Term("epsilon", "The right float elements, altered beyond the tolerance."),
    Verdict.ACCEPTED_INVALID: Term("accepted invalid", "An answer where the contract demands an error."),
    Verdict.ERROR: Term("error", "A valid program failed with an error."),
    Verdict.HARNESS_ERROR: Term("harness error", "A fault of this tool or its set-up, never the target's."),
    Verdict.UNSUPPORTED: Term("unsupported", "A valid program was refused as not implemented."),
    Verdict.TOLERATED: Term("tolerated", "Not exact, but inside the case's tolerance."),
    Verdict.PASS: Term("pass", "The exact answer, or a clean refusal of an invalid program."),
    Verdict.UNDEFINED: Term("undefined", "The contract gives no answer. What the target did is recorded."),
    Verdict.NOT_APPLICABLE: Term("not applicable", "The program or its contract can't be put to the target."),
}
_FAILURE_PHRASES = {
    Verdict.DIVERGED: "answers {} wrongly",
    Verdict.CRASH: "crashes on {}",
    Verdict.TIMEOUT: "hangs on {}",
    Verdict.EPSILON: "alters floats in {}",
    Verdict.ACCEPTED_INVALID: "accepts {} that it must refuse",
    Verdict.ERROR: "raises an error on {}",
    Verdict.UNSUPPORTED: "doesn't support {}",
}


def statement(counts: Counter[Verdict]) -> str:
    """Says in a sentence how a target does."""
    failing = [verdict for verdict in _FAILURE_PHRASES if counts[verdict]]
    phrases = [
        _FAILURE_PHRASES[verdict].format(
            f"{counts[verdict]:,}" if position else counted(counts[verdict], "case")
        )
        for position, verdict in enumerate(failing)
    ]
    if phrases:
        sentence = listed(phrases)
        return f"{sentence[0].upper()}{sentence[1:]}."
    passed, tolerated = counts[Verdict.PASS] + counts[Verdict.TOLERATED], counts[Verdict.TOLERATED]
    if not passed:
        return "No case could be judged."
    remark = f", {tolerated:,} only thanks to a tolerance" if tolerated else ""
    return f"Passes {'all ' if passed > 1 else ''}{counted(passed, 'case')} that could be judged{remark}."


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
