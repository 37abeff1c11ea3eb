"""How a result fails, as far as it alone can tell. Findings and their ids start from this."""

import hashlib
import re
from dataclasses import dataclass

from conformance.core.result import Result, Verdict
from conformance.verdicts.refusals import single_lacks

# Of several alterations in one result, the first here names it. Rounding is last, since it is
# often by design and would bury the others.
_ALTERATIONS = ("small unexplained error", "infinity clamped", "sign of zero lost", "subnormal flushed")
_MECHANISM = re.compile(r"\bindex\b|narrowed|rounded|clamped|flushed|sign of zero|^rule |^no support for ")
_RELEASE_OPTIONS = ("version", "python")
_LONGEST_SLUG = 64


@dataclass(frozen=True, order=True)
class Symptom:
    verdict: Verdict
    cause: str
    rule: str = ""  # the one that the program breaks, if it is invalid

    @property
    def names_a_mechanism(self) -> bool:
        """If not, as with a signal or "wrong element", several faults may share it."""
        return self.verdict is not Verdict.ERROR and _MECHANISM.search(self.cause) is not None


def causes_of(result: Result) -> list[str]:
    """The separate causes that a result shows, its main one first."""
    if result.verdict not in (Verdict.EPSILON, Verdict.DIVERGED):
        return single_lacks(result.cause) or [result.cause]
    ranks = {cause: rank for rank, cause in enumerate(_ALTERATIONS)}
    return sorted(
        result.cause.split(" and "), key=lambda cause: (ranks.get(cause, len(ranks)), "narrowed" in cause)
    )


def symptom_of(result: Result, rule: str = "") -> Symptom:
    return Symptom(result.verdict, causes_of(result)[0], rule)


def without_release(target: str) -> str:
    """A target's text in one spelling, less the options that only choose a release."""
    name, _, options = target.partition(":")
    kept = [item for item in options.split(",") if item and item.partition("=")[0] not in _RELEASE_OPTIONS]
    return ":".join(filter(None, [name, ",".join(sorted(kept)).lower()]))


def finding_id(target: str, symptom: Symptom, part: str = "") -> str:
    """Safe as a file's name and in a link. `part` tells apart faults that share a symptom."""
    target = without_release(target)
    name = target.partition(":")[0].rpartition(".")[2]
    words = _slug(f"{name} {symptom.cause}")[:_LONGEST_SLUG].rstrip("-")
    key = "\n".join([target, symptom.verdict, symptom.cause, symptom.rule])
    stem = f"{words}-{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:6]}"
    return f"{stem}--{_slug(part)[:_LONGEST_SLUG].rstrip('-')}" if part else stem


def symptom_id(finding: str) -> str:
    """The part of a finding's id that no choice of cases can change."""
    return finding.partition("--")[0]


def _slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")
