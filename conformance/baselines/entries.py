"""What a baseline knows about one target."""

import re
from dataclasses import dataclass, field

from conformance.core.cause import NO_CAUSE, Cause
from conformance.core.result import Verdict
from conformance.store.records import CaseRecord, TargetRecord


def releases_in(record: TargetRecord) -> dict[str, str]:
    """The versions that can decide a verdict."""
    return {package: text for package, text in record.versions.items() if package not in ("numpy", "python")}


def processor_kind(cpu: str) -> str:
    """The vector extensions at the end of a run's `cpu`. They decide which kernels a runtime picks."""
    extensions = re.search(r" \(([a-z0-9_, ]+)\)$", cpu)
    return extensions[1] if extensions else "other"


@dataclass(frozen=True)
class Entry:
    """A known failure, which many cases may share."""

    verdict: Verdict
    cause: Cause = NO_CAUSE  # ours, renewed by each update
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
        return Entry(Verdict.UNSUPPORTED, reason=missing.reason or f"the target lacks {case.op}")

    def other_releases(self, record: TargetRecord) -> list[str]:
        """The packages whose versions in the record aren't ours."""
        return [package for package, text in self.versions.items() if record.versions.get(package) != text]

    def named_cases(self) -> set[str]:
        return set(self.failures).union(*(missing.exceptions for missing in self.missing_ops.values()))
