"""Verdicts, and the result of one case on one target."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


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


class Route(StrEnum):
    NATIVE = "native"
    LOWERED = "lowered"


@dataclass(frozen=True, slots=True)
class Result:
    case: str
    target: str
    verdict: Verdict
    route: Route
    cause: str = ""  # a short phrase that is the same for every case that fails in the same way
    detail: str = ""  # a sentence about this case
    evidence: dict[str, Any] = field(default_factory=dict)  # strict JSON; docs/run-folder.md lists the keys


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    cause: str = ""
    detail: str = ""
    evidence: dict[str, Any] = field(default_factory=dict)

    def with_evidence(self, **more: Any) -> "Judgement":
        present = {key: value for key, value in more.items() if value}
        return Judgement(self.verdict, self.cause, self.detail, self.evidence | present)
