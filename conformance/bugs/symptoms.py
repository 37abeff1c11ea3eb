"""How a result fails, as far as it alone can tell. Findings and their ids start from this."""

import hashlib
import re
from dataclasses import dataclass

from conformance.core.result import Result, Verdict
from conformance.judge.answers import ALSO_FITS, UNEXPLAINED, VARIES
from conformance.judge.refusals import single_lacks

# One fault gives any cause of a family, by chance: unwritten memory the first, a misread index the second.
STRAY_VALUES = "stray values"
_FAMILIES = {
    STRAY_VALUES: (UNEXPLAINED, VARIES, "zeros in place of elements"),
    "wrong element": ("fill in place of elements", "elements in place of the fill"),
}
SEVERAL_ERRORS = "several errors"

# Of several alterations in one result, the first here names it. Rounding is last, since it is
# often by design and would bury the others.
_ALTERATIONS = ("small unexplained error", "infinity clamped", "subnormal flushed", "sign of zero lost")
_MECHANISM = re.compile(r"\bindex\b|narrowed|rounded|clamped|flushed|sign of zero")
_RELEASE_OPTIONS = ("version", "python")
_LONGEST_SLUG = 56
_PART = "--"


@dataclass(frozen=True, order=True)
class Symptom:
    verdict: Verdict
    cause: str
    # For an invalid program: the rule that it breaks, and the op that has to enforce it.
    rule: str = ""
    op: str = ""

    @property
    def is_vague(self) -> bool:
        """As with a signal or "wrong element", unrelated faults are likely to share it."""
        if self.verdict is Verdict.DIVERGED:
            return _MECHANISM.search(self.cause) is None
        return self.verdict in (Verdict.CRASH, Verdict.TIMEOUT)

    @property
    def may_be_several_faults(self) -> bool:
        refusal = self.verdict in (Verdict.ERROR, Verdict.UNSUPPORTED)
        named = self.cause == SEVERAL_ERRORS or single_lacks(self.cause)
        return not self.rule and (self.is_vague or (refusal and not named))

    def fits(self, result: Result) -> bool:
        return result.verdict is self.verdict and self.cause in causes_of(result) + other_causes(result)


def causes_of(result: Result) -> list[str]:
    """The separate causes that a result shows, its main one first."""
    if result.verdict not in (Verdict.EPSILON, Verdict.DIVERGED):
        return single_lacks(result.cause) or [result.cause]
    ranks = {cause: rank for rank, cause in enumerate(_ALTERATIONS)}
    causes = map(family_of, result.cause.split(" and "))
    return sorted(causes, key=lambda cause: (ranks.get(cause, len(ranks)), "narrowed" in cause))


def other_causes(result: Result) -> list[str]:
    """Those that would explain the result just as well."""
    return single_lacks(result.cause)[1:] or list(map(family_of, result.evidence.get(ALSO_FITS, ())))


def family_of(cause: str) -> str:
    return next((family for family, causes in _FAMILIES.items() if cause in causes), cause)


def common_cause(symptom: Symptom, causes: set[str]) -> str:
    """The most telling one that is true of results with these causes."""
    if len(causes) == 1 and symptom.cause in (*_FAMILIES, SEVERAL_ERRORS):
        return min(causes)
    if symptom.cause == STRAY_VALUES:
        return VARIES if VARIES in causes else UNEXPLAINED
    return symptom.cause


def without_release(target: str) -> str:
    """A target's text in one spelling, less the options that only choose a release."""
    name, _, options = target.partition(":")
    kept = [item for item in options.split(",") if item and item.partition("=")[0] not in _RELEASE_OPTIONS]
    return ":".join(filter(None, [name, ",".join(sorted(kept)).lower()]))


def finding_id(target: str, symptom: Symptom, *parts: str) -> str:
    """Safe as a file's name and in a link. `parts` tell apart faults that share a symptom."""
    target = without_release(target)
    name = target.partition(":")[0].rpartition(".")[2]
    gist = re.sub(r"<\w+>", "", symptom.cause)
    words = _slug(f"{name} {symptom.op.rpartition('.')[2]} {gist}")
    key = "\n".join([target, symptom.verdict, symptom.cause, symptom.rule, symptom.op])
    stem = f"{words}-{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:6]}"
    return _PART.join([stem, *filter(None, map(_slug, parts))])


def symptom_id(finding: str) -> str:
    """The part of a finding's id that no choice of cases can change."""
    return finding.partition(_PART)[0]


def broader_ids(finding: str) -> list[str]:
    """The id, and those that the finding has in runs that tell fewer faults apart."""
    parts = finding.split(_PART)
    return [_PART.join(parts[:count]) for count in range(len(parts), 0, -1)]


def _slug(text: str) -> str:
    words = re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")
    return f"{words}-"[: _LONGEST_SLUG + 1].rpartition("-")[0] or words[:_LONGEST_SLUG]
