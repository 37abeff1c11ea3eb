"""Puts every failing result in exactly one finding, from the run's records alone."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from conformance.core.result import Result, Route, Verdict
from conformance.findings.clauses import is_unusual
from conformance.findings.conditions import Account, FeatureTable
from conformance.findings.symptoms import Symptom, causes_of, finding_id, symptom_of
from conformance.findings.titles import SEVERITY, title
from conformance.store.reading import Run
from conformance.store.records import CaseRecord, FindingRecord


def group(run: Run) -> list[FindingRecord]:
    """The worst first. An id is unique within its target, and releases of one target share ids."""
    by_target: dict[str, dict[str, Result]] = {target: {} for target in run.record.targets}
    for result in run.results:
        by_target.setdefault(result.target, {})[result.case] = result
    findings = [
        finding
        for target, results in by_target.items()
        for finding in _TargetResults(target, results, run.cases).findings()
    ]
    order = list(by_target)
    return sorted(findings, key=lambda finding: (finding.severity, order.index(finding.target), finding.id))


class _TargetResults:
    def __init__(self, target: str, results: Mapping[str, Result], cases: Mapping[str, CaseRecord]) -> None:
        self.target, self.results, self.cases = target, dict(sorted(results.items())), cases
        self.failing: dict[Symptom, list[str]] = defaultdict(list)
        self.passing: dict[str, list[str]] = defaultdict(list)  # by the rule that they break, if any
        for case, result in self.results.items():
            rule = cases[case].expected.get("rule", "")
            if result.verdict.fails:
                ours = result.verdict is Verdict.HARNESS_ERROR
                self.failing[symptom_of(result, "" if ours else rule)].append(case)
            elif result.verdict is Verdict.PASS:
                self.passing[rule].append(case)

    def findings(self) -> Iterator[FindingRecord]:
        if not self.failing:
            return
        table = FeatureTable({case: self._features(case) for case in self.results})
        for symptom, ids in self.failing.items():
            failing, passing = table.cases(ids), table.cases(self.passing[symptom.rule])
            whole = symptom.names_a_mechanism or symptom.verdict is Verdict.HARNESS_ERROR
            accounts = [table.account(failing, passing)] if whole else table.split(failing, passing)
            seen: Counter[str] = Counter()
            for account in accounts:
                finding = self._finding(symptom, account, table.ids(account.cases))
                if len(accounts) > 1:
                    finding = replace(finding, id=finding_id(self.target, symptom, _part_name(account)))
                seen[finding.id] += 1
                yield (
                    replace(finding, id=f"{finding.id}-{seen[finding.id]}")
                    if seen[finding.id] > 1
                    else finding
                )

    def _features(self, case: str) -> dict[str, str]:
        return self.cases[case].features | {"op": self.cases[case].op, "route": self.results[case].route}

    def _finding(self, symptom: Symptom, account: Account, ids: Sequence[str]) -> FindingRecord:
        example = min(ids, key=self._complexity)
        ops = sorted({self.cases[case].op for case in ids})
        own_ops = sorted({self.cases[case].op for case in ids if self.results[case].route is Route.NATIVE})
        elsewhere = {other.cause for other in self.failing}
        also = sorted({cause for case in ids for cause in causes_of(self.results[case])} - elsewhere)
        trigger = "" if symptom.names_a_mechanism else ", ".join(map(str, account.triggers))
        return FindingRecord(
            id=finding_id(self.target, symptom),
            title=title(symptom, own_ops or [f"lowered {op}" for op in ops], trigger, also),
            target=self.target,
            verdict=symptom.verdict.value,
            cause=symptom.cause,
            severity=SEVERITY[symptom.verdict],
            cases=list(ids),
            example=example,
            ops=ops,
            condition=str(account),
            call=self.cases[example].call,
            detail=self.results[example].detail,
        )

    def _complexity(self, case: str) -> tuple[int, ...]:
        """The best example shows one cause, in the target's own op, in a plain and small program."""
        record, result = self.cases[case], self.results[case]
        elements = sum(math.prod(item["shape"]) for item in record.inputs.values())
        return (
            result.route is Route.LOWERED,
            len(causes_of(result)),
            len(record.steps or ()),
            not all("values" in item for item in record.inputs.values()),
            sum(is_unusual(key, value) for key, value in record.features.items()),
            elements,
        )


def _part_name(account: Account) -> str:
    """From its strongest clause alone, which is the least likely to change with the choice of cases."""
    clause = (account.triggers or account.clauses or [None])[0]
    if clause is None:
        return "other"
    return str(clause) if len(clause.values) == 1 else clause.key
