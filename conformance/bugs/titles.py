"""A finding's title and severity."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.bugs.clauses import Clause
from conformance.bugs.symptoms import SEVERAL_ERRORS, Symptom
from conformance.core.result import Verdict
from conformance.judge.answers import UNEXPLAINED
from conformance.judge.refusals import single_lacks
from conformance.runner.trial import IN_THE_ARITHMETIC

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
_SAYS_WRONG = re.compile("wrong|in place of")
_IN_STORAGE = re.compile("rounded through|data narrowed|infinity clamped|subnormal flushed")
_MOST_NAMED_OPS = 3
_IMPLIED_BY_A_MECHANISM = ("index_values", "data_values", "narrow_index")


@dataclass(frozen=True)
class Headline:
    symptom: Symptom
    cause: str
    clauses: Sequence[Clause]
    ops: list[str]
    own_ops: list[str]  # those that fail by the native route
    also: list[str]  # the causes that show only beside this one, and so have no finding of their own
    rule_text: str
    node: str = ""  # the portable op that goes wrong in a lowered graph

    def __str__(self) -> str:
        subject, text = self._subject(), self._what_happens()
        text = f"{subject}: {text}" if subject else text[0].upper() + text[1:]
        triggers = ", ".join(str(clause) for clause in self.clauses if self._is_worth_saying(clause))
        remarks = "; ".join(filter(None, [triggers, "also " * bool(self.also) + ", ".join(self.also)]))
        return f"{text} ({remarks})" if remarks else text

    @property
    def condition(self) -> str:
        return ", ".join(map(str, self.clauses))

    def _subject(self) -> str:
        if self.symptom.verdict is Verdict.HARNESS_ERROR or single_lacks(self.cause):
            return ""
        if self.own_ops:
            return ", ".join(self.own_ops) if len(self.own_ops) <= _MOST_NAMED_OPS else ""
        # Data is narrowed as it is stored, so the first node to read it is innocent.
        if self.node and not (self.cause.endswith(IN_THE_ARITHMETIC) or _IN_STORAGE.match(self.cause)):
            return f"{self.node.title().replace('_', '')} in lowered graphs"
        few = len(self.ops) <= _MOST_NAMED_OPS
        return f"Graphs lowered from {', '.join(self.ops)}" if few else "Lowered graphs"

    def _is_worth_saying(self, clause: Clause) -> bool:
        if self.symptom.verdict in (Verdict.DIVERGED, Verdict.EPSILON) and not self.symptom.is_vague:
            return clause.is_trigger and clause.key not in _IMPLIED_BY_A_MECHANISM
        is_ours = self.symptom.verdict is Verdict.HARNESS_ERROR
        return (clause.is_trigger or clause.is_one_setting) and not is_ours

    def _what_happens(self) -> str:
        cause = self.cause
        breach = f'a program that breaks the rule "{self.rule_text}"'
        invalid = f" on {breach}" if self.symptom.rule else ""
        if cause.endswith(IN_THE_ARITHMETIC):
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
                return cause if single_lacks(cause) else f'not supported, "{cause}"'
            case Verdict.ERROR if cause == SEVERAL_ERRORS:
                return "refuses valid programs, with various errors"
            case Verdict.ERROR:
                return f'refuses a valid program with "{cause}"'
        if cause.startswith("rounded"):
            return f"values {cause}"
        if cause == UNEXPLAINED:
            return "wrong values, unexplained"
        return f"wrong answer, {cause}" if self.symptom.is_vague and not _SAYS_WRONG.search(cause) else cause
