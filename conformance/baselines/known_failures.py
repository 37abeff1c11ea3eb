"""A baseline: the known failures of each target."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from conformance.core.cause import NO_CAUSE, Cause
from conformance.core.result import Verdict
from conformance.store.records import CaseRecord, TargetRecord
from conformance.targets.registry import target_id


def releases_in(record: TargetRecord) -> dict[str, str]:
    """Returns the versions that can decide a verdict."""
    return {package: text for package, text in record.versions.items() if package not in ("numpy", "python")}


def processor_kind(cpu: str) -> str:
    """Returns the vector extensions at the end of a run's `cpu`, which decide a runtime's kernels."""
    extensions = re.search(r" \(([a-z0-9_, ]+)\)$", cpu)
    return extensions[1] if extensions else "other"


@dataclass(frozen=True)
class KnownFailure:
    """How some cases are expected to fail."""

    verdict: Verdict
    cause: Cause = NO_CAUSE  # ours, renewed by each update
    reason: str = ""  # the user's, or else its bug's id and title; updates keep it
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
    """What a baseline knows about one target."""

    versions: dict[str, str] = field(default_factory=dict)
    processors: frozenset[str] = frozenset()
    missing_ops: dict[str, MissingOp] = field(default_factory=dict)
    failures: dict[str, KnownFailure] = field(default_factory=dict)  # by case id
    allow_unrepeated: bool = False  # the user's choice, which updates keep

    def known_failure(self, case: CaseRecord) -> KnownFailure | None:
        if case.id in self.failures:
            return self.failures[case.id]
        missing = self.missing_ops.get(case.op)
        if missing is None or case.id in missing.exceptions:
            return None
        return KnownFailure(Verdict.UNSUPPORTED, reason=missing.reason or f"the target lacks {case.op}")

    def damaging(self, cases: Iterable[str], verdict: Verdict) -> list[str]:
        """Returns those of the cases that are known to damage a process, survive, and give this verdict."""
        listed = ((case, self.failures[case]) for case in cases if case in self.failures)
        return [
            case for case, known in listed if all(map(known.allows, (Verdict.CRASH, Verdict.PASS, verdict)))
        ]

    def other_releases(self, record: TargetRecord) -> list[str]:
        """Returns the packages whose versions in the record aren't ours."""
        return [package for package, text in self.versions.items() if record.versions.get(package) != text]

    def named_cases(self) -> set[str]:
        return set(self.failures).union(*(missing.exceptions for missing in self.missing_ops.values()))


@dataclass(frozen=True)
class Baseline:
    sections: dict[str, Section] = field(default_factory=dict)  # by the target as it was first typed

    def own_key(self, target: str) -> str | None:
        """Returns the key of the target's own section, however that spells it."""
        same = (key for key in self.sections if target_id(key) == target_id(target))
        return target if target in self.sections else next(same, None)

    def section(self, target: str) -> Section | None:
        """Returns the target's own section, or else that of the same target in another release."""
        family = target_id(target).without_release
        kin = [key for key in self.sections if target_id(key).without_release == family]
        key = self.own_key(target) or min(kin, key=lambda key: len(target_id(key).options), default=None)
        return None if key is None else self.sections[key]
