"""Verdicts, and the result of one case on one target."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Any

from conformance.core.cause import NO_CAUSE, Cause, CauseGroup, CauseKind

# Keys of the evidence on a failure that needs history.
ALONE = "alone"  # the case's verdict in a fresh process
SEQUENCE = "sequence"  # the ids of cases that show it when run in this order; the last goes wrong
EARLIER = "earlier"  # if none do, the ids of the cases that its process had run
# A key of the evidence on a pass: the verdict that the program gets with values that the case lacks.
OTHER_VALUES = "other_values"


class Verdict(StrEnum):
    PASS = "pass"
    TOLERATED = "tolerated"
    EPSILON = "epsilon"
    DIVERGED = "diverged"
    ACCEPTED_INVALID = "accepted_invalid"
    UNSUPPORTED = "unsupported"
    ERROR = "error"
    CRASH = "crash"
    TIMEOUT = "timeout"
    UNDEFINED = "undefined"
    NOT_APPLICABLE = "not_applicable"
    HARNESS_ERROR = "harness_error"

    @property
    def fails(self) -> bool:
        return self not in (Verdict.PASS, Verdict.TOLERATED, Verdict.UNDEFINED, Verdict.NOT_APPLICABLE)

    @property
    def passes(self) -> bool:
        """Whether the target was judged, and was right."""
        return self in (Verdict.PASS, Verdict.TOLERATED)


class Route(StrEnum):
    NATIVE = "native"
    LOWERED = "lowered"


@dataclass(frozen=True, slots=True)
class Result:
    """The verdict on one case and one target."""

    case: str
    target: str  # as typed
    verdict: Verdict
    route: Route
    cause: Cause = NO_CAUSE
    detail: str = ""  # a sentence about this case
    evidence: dict[str, Any] = field(default_factory=dict)  # strict JSON; docs/run-folder.md lists the keys

    @property
    def verdict_alone(self) -> Verdict:
        """The verdict that the case gets in a fresh process."""
        return Verdict(self.evidence.get(ALONE, self.verdict))

    @property
    def cases_needed(self) -> list[str]:
        """The cases that give this result when run in order in a fresh process."""
        return list(self.evidence.get(SEQUENCE, [self.case]))

    @property
    def is_unrepeated(self) -> bool:
        return self.cause.kind is CauseKind.UNREPEATED

    def fails_check(self, *, allow_unrepeated: bool) -> bool:
        return (self.verdict_alone if allow_unrepeated and self.is_unrepeated else self.verdict).fails


@dataclass(frozen=True)
class Judgement:
    """A verdict with its reasons, before it is tied to a case and a target."""

    verdict: Verdict
    cause: Cause = NO_CAUSE
    detail: str = ""
    evidence: dict[str, Any] = field(default_factory=dict)

    def with_evidence(self, **more: Any) -> "Judgement":
        present = {key: value for key, value in more.items() if value}
        return Judgement(self.verdict, self.cause, self.detail, self.evidence | present)


_WRONG_ANSWER = (CauseGroup.TYPE, CauseGroup.ALTERATION, CauseGroup.INDEX_TREATMENT, CauseGroup.MISPLACEMENT)
_CAUSE_GROUPS = {
    Verdict.TOLERATED: (CauseGroup.ALTERATION,),
    Verdict.EPSILON: (CauseGroup.ALTERATION, CauseGroup.HISTORY),
    Verdict.DIVERGED: (*_WRONG_ANSWER, CauseGroup.ARITHMETIC, CauseGroup.HISTORY),
    Verdict.ACCEPTED_INVALID: (CauseGroup.HISTORY,),
    Verdict.UNSUPPORTED: (CauseGroup.REFUSAL, CauseGroup.HISTORY),
    Verdict.ERROR: (CauseGroup.REFUSAL, CauseGroup.ARITHMETIC, CauseGroup.HISTORY),
    Verdict.CRASH: (CauseGroup.DEATH, CauseGroup.ARITHMETIC, CauseGroup.HISTORY),
    Verdict.TIMEOUT: (CauseGroup.HISTORY,),
    Verdict.UNDEFINED: (CauseGroup.UNDEFINED,),
}


@lru_cache(maxsize=4096)
def parse_cause(text: str, verdict: Verdict) -> Cause:
    """Reads a stored cause. The verdict keeps a runtime's message from passing for a cause of ours."""
    return Cause.parse(text, _CAUSE_GROUPS.get(verdict, ()))
