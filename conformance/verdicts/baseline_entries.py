"""What a baseline knows about one target."""

from dataclasses import dataclass, field

from conformance.core.result import Verdict
from conformance.store.records import CaseRecord


@dataclass(frozen=True)
class Entry:
    """A known failure, which many cases may share."""

    verdict: Verdict
    cause: str = ""  # ours, renewed by each update
    reason: str = ""  # the user's, which updates keep
    sometimes: frozenset[Verdict] = frozenset()  # other verdicts that chance or the processor may give

    def allows(self, verdict: Verdict) -> bool:
        # Where a pass is allowed, so is whatever else doesn't fail.
        return verdict is self.verdict or (verdict if verdict.fails else Verdict.PASS) in self.sometimes

    def __str__(self) -> str:
        why = self.reason or self.cause
        return f"{self.verdict}: {why}" if why else str(self.verdict)


@dataclass(frozen=True)
class MissingOp:
    """Every case of an op is `unsupported`, but for those that pass without it."""

    count: int = 0  # of the cases that it stood for when it was written
    reason: str = ""
    exceptions: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Section:
    versions: dict[str, str] = field(default_factory=dict)
    processors: frozenset[str] = frozenset()
    missing_ops: dict[str, MissingOp] = field(default_factory=dict)
    failures: dict[str, Entry] = field(default_factory=dict)  # by case id

    def entry(self, case: CaseRecord) -> Entry | None:
        if case.id in self.failures:
            return self.failures[case.id]
        missing = self.missing_ops.get(case.op)
        if missing is None or case.id in missing.exceptions:
            return None
        return Entry(Verdict.UNSUPPORTED, f"the target lacks {case.op}", missing.reason)

    def named_cases(self) -> set[str]:
        return set(self.failures).union(*(missing.exceptions for missing in self.missing_ops.values()))
