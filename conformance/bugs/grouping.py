"""Puts every failing result in exactly one finding, from the run's records alone."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from conformance.bugs.clauses import EMPTY_CONSTANT, OP, ROUTE, Clause, is_unusual, traits
from conformance.bugs.conditions import Account, Cases, FeatureTable
from conformance.bugs.naming import ids_for
from conformance.bugs.symptoms import (
    SEVERAL_ERRORS,
    Symptom,
    causes_of,
    common_cause,
    finding_id,
    other_causes,
)
from conformance.bugs.titles import SEVERITY, Headline
from conformance.core.cause import Cause
from conformance.core.errors import UsageError
from conformance.core.result import SEQUENCE, Route, Verdict
from conformance.store.reading import Run
from conformance.store.records import BugKind, BugRecord, CaseRecord, FindingRecord
from conformance.targets.registry import target_id

_ANSWERS = (Verdict.PASS, Verdict.TOLERATED, Verdict.EPSILON, Verdict.DIVERGED)
_WITNESS = ""  # in place of a case's id


def group(run: Run) -> list[FindingRecord]:
    """Returns the findings, worst first. An id is unique within its target, whose releases share it."""
    order = list(run.record.targets)
    findings = [finding for target in order for finding in TargetResults(run, target).findings()]
    return sorted(findings, key=lambda finding: (finding.severity, order.index(finding.target), finding.id))


def find_finding(run: Run, wanted: str) -> FindingRecord:
    """Returns the run's finding with this id. Raises UsageError."""
    findings = run.findings or group(run)
    for finding in findings:
        if finding.id == wanted:
            return finding
    raise UsageError(f"{run.folder} has no finding {wanted!r}. Its findings.json lists their ids.")


class TargetResults:
    def __init__(self, run: Run, target: str) -> None:
        self._target, self._cases = target, run.cases
        self._runtime = run.record.targets[target].runtime or target_id(target).name
        self._results = dict(sorted((each.case, each) for each in run.results if each.target == target))
        self._failing: dict[Symptom, list[str]] = defaultdict(list)
        for case, result in self._results.items():
            if result.verdict.fails:
                self._failing[self._shared_symptom(case)].append(case)

    def symptom(self, case: str) -> Symptom:
        """Returns a result's symptom. Of the causes that fit it, one that other results prove comes first."""
        result, record = self._results[case], self._cases[case]
        causes = [causes_of(result)[0], *other_causes(result)]
        cause = next((cause for cause in causes if (result.verdict, cause) in self._proven), causes[0])
        rule = "" if result.verdict is Verdict.HARNESS_ERROR else record.expected.get("rule", "")
        # Runtimes check types in one place for all ops, and the rest in each op's own code.
        return Symptom(result.verdict, cause, rule, record.op if rule and not rule.endswith("-type") else "")

    def sequence(self, case: str) -> list[str]:
        """Returns the cases that show a result's failure when run in order, if it needs more than one."""
        return list(self._results[case].evidence.get(SEQUENCE, ()))

    def findings(self) -> Iterator[FindingRecord]:
        for symptom, ids in self._failing.items():
            table = self._table
            failing, passing = table.cases(ids), table.cases(self._controls(symptom))
            accounts = self._faults(symptom, failing, passing)
            names = ids_for(self._target, symptom, accounts, table)
            canonical = ids_for(str(target_id(self._target)), symptom, accounts, table)
            for name, other_name, account in zip(names, canonical, accounts, strict=True):
                clauses = table.condition(account.cases, passing)
                finding = self._finding(name, symptom, clauses, table.ids(account.cases))
                yield finding if name == other_name else replace(finding, canonical_id=other_name)

    def unexamined(self, cases: Collection[str]) -> Iterator[BugRecord]:
        """Yields an entry for each symptom of these failing cases, which claims no more than that."""
        for symptom, failing in self._failing.items():
            if ids := [case for case in failing if case in cases]:
                example = min(ids, key=self._complexity)
                yield BugRecord(
                    id=f"unexamined-{finding_id(str(target_id(self._target)), symptom)}",
                    runtime=self._runtime,
                    kind=BugKind.GAP if symptom.verdict is Verdict.UNSUPPORTED else BugKind.UNCONFIRMED,
                    title=str(self._headline(symptom, (), ids)),
                    op="",
                    cases={self._target: ids},
                    examined=False,
                    target=self._target,
                    example=example,
                    call=self._cases[example].call,
                    detail=self._results[example].detail,
                )

    def restated(self, finding: FindingRecord, witness: CaseRecord, route: Route, node: str) -> FindingRecord:
        """Returns the finding reworded to hold for one more failing program, and its wrong `node`."""
        return self.retitled(replace(finding, call_traits=traits(witness, route), wrong_node=node))

    def retitled(self, finding: FindingRecord) -> FindingRecord:
        """Rewords a finding from what `restated` stored, as joined shards do with all their results."""
        symptom = self._shared_symptom(finding.example)
        table = self._table.with_case(_WITNESS, finding.call_traits)
        failing = table.cases([*finding.cases, _WITNESS])
        clauses = table.condition(failing, table.cases(self._controls(symptom)))
        headline = replace(self._headline(symptom, clauses, finding.cases), node=finding.wrong_node)
        if finding.call_traits[ROUTE.key] == Route.NATIVE:
            headline = replace(headline, own_ops=sorted({*headline.own_ops, finding.call_traits[OP.key]}))
        return replace(finding, title=str(headline), condition=headline.condition)

    def _faults(self, symptom: Symptom, failing: Cases, passing: Cases) -> list[Account]:
        """Returns an account of each of the faults that share a symptom."""
        if not symptom.may_be_several_faults:
            return [self._table.account(failing, passing)]
        accounts = self._table.split(failing, passing)
        return [part for account in accounts for part in self._table.split_by_kernel(account, passing)]

    def _shared_symptom(self, case: str) -> Symptom:
        """Returns the symptom, with one cause for all errors that only an empty constant brings."""
        symptom = self.symptom(case)
        if symptom.verdict is Verdict.ERROR and symptom.cause not in self._plain_errors:
            return replace(symptom, cause=SEVERAL_ERRORS)
        return symptom

    @cached_property
    def _plain_errors(self) -> set[Cause]:
        errors = (each for each in self._results.values() if each.verdict is Verdict.ERROR)
        return {causes_of(each)[0] for each in errors if EMPTY_CONSTANT.key not in self._traits[each.case]}

    @cached_property
    def _proven(self) -> set[tuple[Verdict, Cause]]:
        results = self._results.values()
        return {(each.verdict, causes_of(each)[0]) for each in results if not other_causes(each)}

    @cached_property
    def _traits(self) -> dict[str, dict[str, str]]:
        return {case: traits(self._cases[case], result.route) for case, result in self._results.items()}

    @cached_property
    def _table(self) -> FeatureTable:
        return FeatureTable(self._traits)

    def _controls(self, symptom: Symptom) -> list[str]:
        """Returns the comparable cases that show no such fault. Against a refusal, any answer will do."""
        verdicts = _ANSWERS if symptom.verdict in (Verdict.ERROR, Verdict.UNSUPPORTED) else (Verdict.PASS,)
        records = (self._cases[case] for case, result in self._results.items() if result.verdict in verdicts)
        return [
            record.id
            for record in records
            if record.expected.get("rule", "") == symptom.rule and symptom.op in ("", record.op)
        ]

    def _finding(
        self, name: str, symptom: Symptom, clauses: Sequence[Clause], ids: list[str]
    ) -> FindingRecord:
        example = min(ids, key=self._complexity)
        headline = self._headline(symptom, clauses, ids)
        return FindingRecord(
            id=name,
            title=str(headline),
            target=self._target,
            verdict=symptom.verdict.value,
            cause=str(headline.cause),
            severity=SEVERITY[symptom.verdict],
            cases=ids,
            example=example,
            ops=headline.ops,
            condition=headline.condition,
            call=self._cases[example].call,
            detail=self._results[example].detail,
        )

    def _headline(self, symptom: Symptom, clauses: Sequence[Clause], ids: Sequence[str]) -> Headline:
        results = [self._results[case] for case in ids]
        shown = {cause for result in results for cause in causes_of(result) if len(causes_of(result)) > 1}
        return Headline(
            symptom,
            common_cause(symptom, {result.cause for result in results}),
            clauses,
            ops=sorted({self._cases[case].op for case in ids}),
            own_ops=sorted({self._cases[each.case].op for each in results if each.route is Route.NATIVE}),
            also=sorted(map(str, shown - {other.cause for other in self._failing})),
            rule_text=self._cases[ids[0]].expected.get("text", ""),
        )

    def _complexity(self, case: str) -> tuple[int, ...]:
        """Ranks examples: the best shows one cause, in the target's own op, in a plain, small program."""
        record, result = self._cases[case], self._results[case]
        return (
            result.route is Route.LOWERED,
            len(causes_of(result)) + len(other_causes(result)),
            len(record.steps or ()),
            not all("values" in item for item in record.inputs.values()),
            sum(is_unusual(key, value) for key, value in self._traits[case].items()),
            sum(math.prod(item["shape"]) for item in record.inputs.values()),
        )
