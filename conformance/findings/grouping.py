"""Puts every failing result in exactly one finding, from the run's records alone."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from conformance.core.result import Route, Verdict
from conformance.findings.clauses import BESIDE, is_unusual, traits
from conformance.findings.conditions import Account, FeatureTable
from conformance.findings.symptoms import STRAY_VALUES, Symptom, causes_of, finding_id, other_causes
from conformance.findings.titles import SEVERITY, Headline
from conformance.runner.trial import VARIES
from conformance.store.reading import Run
from conformance.store.records import CaseRecord, FindingRecord
from conformance.verdicts.answers import UNEXPLAINED
from conformance.verdicts.refusals import single_lacks

_ANSWERS = (Verdict.PASS, Verdict.TOLERATED, Verdict.EPSILON, Verdict.DIVERGED)
_WITNESS = ""  # in place of a case's id


def group(run: Run) -> list[FindingRecord]:
    """The worst first. An id is unique within its target, and releases of one target share ids."""
    order = list(run.record.targets)
    findings = [finding for target in order for finding in TargetResults(run, target).findings()]
    return sorted(findings, key=lambda finding: (finding.severity, order.index(finding.target), finding.id))


class TargetResults:
    def __init__(self, run: Run, target: str) -> None:
        self._target, self._cases = target, run.cases
        self._results = dict(sorted((each.case, each) for each in run.results if each.target == target))
        self._failing: dict[Symptom, list[str]] = defaultdict(list)
        for case, result in self._results.items():
            if result.verdict.fails:
                self._failing[self.symptom(case)].append(case)

    def symptom(self, case: str) -> Symptom:
        """Of the causes that fit a result, one that other results prove spares us a further fault."""
        result, record = self._results[case], self._cases[case]
        causes = [causes_of(result)[0], *other_causes(result)]
        cause = next((cause for cause in causes if (result.verdict, cause) in self._proven), causes[0])
        rule = "" if result.verdict is Verdict.HARNESS_ERROR else record.expected.get("rule", "")
        return Symptom(result.verdict, cause, rule, record.op if rule else "")

    def findings(self) -> Iterator[FindingRecord]:
        if not self._failing:
            return
        table = FeatureTable(self._traits)
        for symptom, ids in self._failing.items():
            failing, passing = table.cases(ids), table.cases(self._controls(symptom))
            is_one = symptom.verdict is Verdict.HARNESS_ERROR or symptom.rule or single_lacks(symptom.cause)
            accounts = [table.account(failing, passing)] if is_one else table.split(failing, passing)
            parts = [table.ids(account.cases) for account in accounts]
            for name, account, part in zip(self._ids(symptom, accounts, parts), accounts, parts, strict=True):
                yield self._finding(name, symptom, account, part)

    def restated(self, finding: FindingRecord, witness: CaseRecord, route: Route, node: str) -> FindingRecord:
        """With a title and a condition that hold for one more failing program too, and its wrong `node`."""
        symptom = self.symptom(finding.example)
        table = FeatureTable(self._traits | {_WITNESS: traits(witness, route)})
        failing = table.cases([*finding.cases, _WITNESS])
        account = table.account(failing, table.cases(self._controls(symptom)))
        headline = replace(self._headline(symptom, account, finding.cases), node=node)
        if route is Route.NATIVE:
            headline = replace(headline, own_ops=sorted({*headline.own_ops, witness.op}))
        return replace(finding, title=str(headline), condition=str(account))

    @cached_property
    def _proven(self) -> set[tuple[Verdict, str]]:
        results = self._results.values()
        return {(each.verdict, causes_of(each)[0]) for each in results if not other_causes(each)}

    @cached_property
    def _traits(self) -> dict[str, dict[str, str]]:
        return {case: traits(self._cases[case], result.route) for case, result in self._results.items()}

    def _controls(self, symptom: Symptom) -> list[str]:
        """The comparable cases that show no such fault. Against a refusal, any answer will do."""
        verdicts = _ANSWERS if symptom.verdict in (Verdict.ERROR, Verdict.UNSUPPORTED) else (Verdict.PASS,)
        records = (self._cases[case] for case, result in self._results.items() if result.verdict in verdicts)
        return [
            record.id
            for record in records
            if record.expected.get("rule", "") == symptom.rule and symptom.op in ("", record.op)
        ]

    def _ids(self, symptom: Symptom, accounts: Sequence[Account], parts: Sequence[list[str]]) -> list[str]:
        """Each says no more than it must, since a clause may change with the choice of cases."""
        marks = [_mark([self._traits[case] for case in part]) * symptom.is_vague for part in parts]
        seen: Counter[str] = Counter()
        ids = []
        for mark, account in zip(marks, accounts, strict=True):
            rivals = [other for other, its in zip(accounts, marks, strict=True) if its == mark]
            name = finding_id(self._target, symptom, mark, _distinction(account, rivals))
            seen[name] += 1
            ids.append(name if seen[name] == 1 else f"{name}-{seen[name]}")
        return ids

    def _finding(self, name: str, symptom: Symptom, account: Account, ids: list[str]) -> FindingRecord:
        example = min(ids, key=self._complexity)
        headline = self._headline(symptom, account, ids)
        return FindingRecord(
            id=name,
            title=str(headline),
            target=self._target,
            verdict=symptom.verdict.value,
            cause=headline.cause,
            severity=SEVERITY[symptom.verdict],
            cases=ids,
            example=example,
            ops=headline.ops,
            condition=str(account),
            call=self._cases[example].call,
            detail=self._results[example].detail,
        )

    def _headline(self, symptom: Symptom, account: Account, ids: Sequence[str]) -> Headline:
        results = [self._results[case] for case in ids]
        cause = symptom.cause
        if cause == STRAY_VALUES:
            causes = {result.cause for result in results}
            cause = causes.pop() if len(causes) == 1 else VARIES if VARIES in causes else UNEXPLAINED
        shown = {cause for result in results for cause in causes_of(result)[1:]}
        return Headline(
            symptom,
            cause,
            account.clauses,
            ops=sorted({self._cases[case].op for case in ids}),
            own_ops=sorted({self._cases[each.case].op for each in results if each.route is Route.NATIVE}),
            also=sorted(shown - {other.cause for other in self._failing}),
            rule_text=self._cases[ids[0]].expected.get("text", ""),
        )

    def _complexity(self, case: str) -> tuple[int, ...]:
        """The best example shows one cause, in the target's own op, in a plain and small program."""
        record, result = self._cases[case], self._results[case]
        return (
            result.route is Route.LOWERED,
            len(causes_of(result)) + len(other_causes(result)),
            len(record.steps or ()),
            not all("values" in item for item in record.inputs.values()),
            sum(is_unusual(key, value) for key, value in self._traits[case].items()),
            sum(math.prod(item["shape"]) for item in record.inputs.values()),
        )


def _mark(cases: Sequence[Mapping[str, str]]) -> str:
    """A trait of all these cases that is too rare to be shared by chance, even in a small run."""
    neighbours = sorted(key for key in cases[0] if key.startswith(BESIDE))
    for key in ("empty", *neighbours, "size"):
        if all(key in each and is_unusual(key, each[key]) for each in cases):
            return "large" if key == "size" else key
    return ""


def _distinction(account: Account, rivals: Sequence[Account]) -> str:
    """Nothing for an account without rivals, or for the one with no clause of its own."""
    theirs = {clause for rival in rivals if rival is not account for clause in rival.clauses}
    own = [clause for clause in (*account.triggers, *account.clauses) if clause not in theirs]
    if len(rivals) == 1 or not own:
        return ""
    return str(own[0]) if len(own[0].values) == 1 else own[0].key
