"""A verdict with its reasons, before it is tied to a case and a target."""

from dataclasses import dataclass, field
from typing import Any

from conformance.core.result import Verdict


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    cause: str = ""
    detail: str = ""
    evidence: dict[str, Any] = field(default_factory=dict)

    def with_evidence(self, **more: Any) -> "Judgement":
        present = {key: value for key, value in more.items() if value}
        return Judgement(self.verdict, self.cause, self.detail, self.evidence | present)
