"""How a result fails, as far as it alone can tell. Findings and their ids start from this."""

import hashlib
import re
from dataclasses import dataclass

from conformance.core.cause import Cause, CauseGroup, CauseKind, StrayMemory
from conformance.core.result import Result, Verdict, parse_cause
from conformance.core.target_id import RELEASE_OPTIONS, join_target, split_target
from conformance.judge.answers import ALSO_FITS

STRAY_VALUES = Cause(CauseKind.STRAY_VALUES)
SEVERAL_ERRORS = Cause(CauseKind.SEVERAL_ERRORS)
_WRONG_ELEMENT = Cause(CauseKind.WRONG_ELEMENT)
# Of several alterations in one result, the first here names it. Rounding and narrowing are last, since
# they are often by design and would bury the others.
_ALTERATIONS = (
    CauseKind.SMALL_ERROR,
    CauseKind.INFINITY_CLAMPED,
    CauseKind.SUBNORMAL_FLUSHED,
    CauseKind.SIGN_OF_ZERO_LOST,
    CauseKind.ROUNDED,
    CauseKind.DATA_NARROWED,
)
_MECHANISMS = (CauseGroup.ALTERATION, CauseGroup.INDEX_TREATMENT, CauseGroup.ARITHMETIC)
_LONGEST_SLUG = 56
_PART = "--"


@dataclass(frozen=True)
class Symptom:
    verdict: Verdict
    cause: Cause
    # For an invalid program: the rule that it breaks, and the op that has to enforce it.
    rule: str = ""
    op: str = ""

    @property
    def is_vague(self) -> bool:
        """Whether unrelated faults are likely to share it, as they do a signal or "wrong element"."""
        if self.verdict is Verdict.DIVERGED:
            return self.cause.kind.group not in _MECHANISMS
        return self.verdict in (Verdict.CRASH, Verdict.TIMEOUT)

    def fits(self, result: Result) -> bool:
        return result.verdict is self.verdict and self.cause in causes_of(result) + other_causes(result)


def causes_of(result: Result) -> list[Cause]:
    """Returns the separate causes that a result shows, its main one first."""
    if result.cause.kind.group is CauseGroup.ALTERATION:
        return sorted(result.cause.parts, key=lambda cause: _ALTERATIONS.index(cause.kind))
    return list(map(_blurred, result.cause.parts))


def other_causes(result: Result) -> list[Cause]:
    """Returns the causes that would explain the result just as well as its main one."""
    if result.cause.kind is CauseKind.MISSING_OP:
        return list(result.cause.also)
    return [_blurred(parse_cause(text, result.verdict)) for text in result.evidence.get(ALSO_FITS, ())]


def _blurred(cause: Cause) -> Cause:
    """Returns one cause for all those that a single fault gives by chance."""
    if cause.kind in (CauseKind.FILL_FOR_ELEMENTS, CauseKind.ELEMENTS_FOR_FILL):  # a misread index
        return _WRONG_ELEMENT
    # A wrong fill points at the bounds check, whatever its value, so it stays apart.
    stray = cause.stray_memory is not StrayMemory.NO and cause.kind not in (
        CauseKind.WRONG_FILL,
        CauseKind.DIED,
    )
    return STRAY_VALUES if stray else cause


def common_cause(symptom: Symptom, causes: set[Cause]) -> Cause:
    """Returns the most telling cause that is true of results with these causes."""
    if len(causes) == 1 and symptom.cause in (STRAY_VALUES, _WRONG_ELEMENT, SEVERAL_ERRORS):
        return next(iter(causes))
    if symptom.cause == STRAY_VALUES:
        return Cause(CauseKind.VARIES if Cause(CauseKind.VARIES) in causes else CauseKind.UNEXPLAINED)
    return symptom.cause


def finding_id(target: str, symptom: Symptom, *parts: str) -> str:
    """Returns an id that is safe as a file's name and in a link. `parts` tell apart faults of one symptom.

    Users' notes hold these ids, so what is hashed must never change, down to a spelled-out default.
    """
    name, options = split_target(target)
    kept = tuple(sorted((key, value.lower()) for key, value in options if key not in RELEASE_OPTIONS))
    gist = re.sub(r"<\w+>", "", str(symptom.cause))
    words = slug(f"{name.rpartition('.')[2]} {symptom.op.rpartition('.')[2]} {gist}")
    key = "\n".join([join_target(name, kept), symptom.verdict, str(symptom.cause), symptom.rule, symptom.op])
    stem = f"{words}-{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:6]}"
    return _PART.join([stem, *filter(None, map(slug, parts))])


def symptom_id(finding: str) -> str:
    """Returns the part of a finding's id that no choice of cases can change."""
    return finding.partition(_PART)[0]


def id_parts(finding: str) -> list[str]:
    """Returns the parts of a finding's id that follow its stem."""
    return finding.split(_PART)[1:]


def broader_ids(finding: str) -> list[str]:
    """Returns the id, and those that the finding has in runs that tell fewer faults apart."""
    parts = finding.split(_PART)
    return [_PART.join(parts[:count]) for count in range(len(parts), 0, -1)]


def slug(text: str) -> str:
    words = re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")
    return f"{words}-"[: _LONGEST_SLUG + 1].rpartition("-")[0] or words[:_LONGEST_SLUG]
