"""A finding's title and severity."""

from collections.abc import Sequence
from dataclasses import dataclass

from conformance.bugs.clauses import Clause
from conformance.bugs.symptoms import Symptom
from conformance.core.cause import Cause, CauseGroup, CauseKind
from conformance.core.result import Verdict

SEVERITY = {
    Verdict.HARNESS_ERROR: 1,
    Verdict.CRASH: 1,
    Verdict.TIMEOUT: 1,
    Verdict.DIVERGED: 1,
    Verdict.EPSILON: 2,
    Verdict.ACCEPTED_INVALID: 2,
    Verdict.ERROR: 3,
    Verdict.UNSUPPORTED: 4,
}
_DONT_SAY_WRONG = (CauseKind.EXTRA_AXIS, CauseKind.MISSING_AXIS, CauseKind.AXES_PERMUTED, CauseKind.VARIES)
_IN_STORAGE = (
    CauseKind.ROUNDED,
    CauseKind.DATA_NARROWED,
    CauseKind.INFINITY_CLAMPED,
    CauseKind.SUBNORMAL_FLUSHED,
)
_MOST_NAMED_OPS = 3


@dataclass(frozen=True)
class Headline:
    symptom: Symptom
    cause: Cause
    clauses: Sequence[Clause]
    ops: list[str]
    own_ops: list[str]  # those that fail by the native route
    also: list[str]  # the causes that show only beside this one, and so have no finding of their own
    rule_text: str
    node: str = ""  # the runtime's op that goes wrong in a lowered graph

    def __str__(self) -> str:
        subject, text = self._subject(), self._what_happens()
        text = f"{subject}: {text}" if subject else text[0].upper() + text[1:]
        triggers = ", ".join(str(clause) for clause in self.clauses if self._is_worth_saying(clause))
        also = f"also {', '.join(self.also)}" if self.also else ""
        remarks = "; ".join(filter(None, [triggers, also]))
        return f"{text} ({remarks})" if remarks else text

    @property
    def condition(self) -> str:
        return ", ".join(map(str, self.clauses))

    def _subject(self) -> str:
        if self.symptom.verdict is Verdict.HARNESS_ERROR or self.cause.kind is CauseKind.MISSING_OP:
            return ""
        if self.own_ops:
            return ", ".join(self.own_ops) if len(self.own_ops) <= _MOST_NAMED_OPS else ""
        # Data is narrowed as it is stored, so the first node to read it is innocent.
        if self.node and self.cause.kind not in (CauseKind.WRONG_ARITHMETIC, *_IN_STORAGE):
            return f"{self.node} in lowered graphs"
        few = len(self.ops) <= _MOST_NAMED_OPS
        return f"Graphs lowered from {', '.join(self.ops)}" if few else "Lowered graphs"

    def _is_worth_saying(self, clause: Clause) -> bool:
        if self.symptom.verdict in (Verdict.DIVERGED, Verdict.EPSILON) and not self.symptom.is_vague:
            return clause.is_trigger and not clause.feature.implied_by_cause
        is_ours = self.symptom.verdict is Verdict.HARNESS_ERROR
        return (clause.is_trigger or clause.is_one_setting) and not is_ours

    def _what_happens(self) -> str:
        cause, kind = str(self.cause), self.cause.kind
        breach = f'a program that breaks the rule "{self.rule_text}"'
        invalid = f" on {breach}" if self.symptom.rule else ""
        if kind is CauseKind.WRONG_ARITHMETIC or kind.group is CauseGroup.HISTORY:
            return cause
        match self.symptom.verdict:
            case Verdict.CRASH:
                return f"crashes with {cause}{invalid}"
            case Verdict.TIMEOUT:
                return f"hangs{invalid}"
            case Verdict.ACCEPTED_INVALID:
                return f"accepts {breach}"
            case Verdict.HARNESS_ERROR:
                return "an error of this tool or its set-up, not of the target"
            case Verdict.UNSUPPORTED:
                return cause if kind is CauseKind.MISSING_OP else f'not supported, "{cause}"'
            case Verdict.ERROR if kind is CauseKind.SEVERAL_ERRORS:
                return "refuses valid programs, with various errors"
            case Verdict.ERROR:
                return f'refuses a valid program with "{cause}"'
        if kind is CauseKind.ROUNDED:
            return f"values {cause}"
        if kind is CauseKind.UNEXPLAINED:
            return "wrong values, unexplained"
        return f"wrong answer, {cause}" if kind in _DONT_SAY_WRONG else cause
