"""The page's data, as scripts/page_data.d.ts describes it: an index to filter, and details to open."""

import json
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any

from conformance.core import dtypes
from conformance.core.result import Result, Verdict
from conformance.judge.diff import same_program
from conformance.ops.features import INDEX_DTYPE
from conformance.ops.registry import FAMILY
from conformance.report.columns import Column
from conformance.report.histories import FindingHistory
from conformance.report.model import Report
from conformance.report.sources import Source
from conformance.report.wording import TERMS, statement
from conformance.store.records import CaseRecord

_SHOWN_EVIDENCE = ("also_fits", "message", "note", "sources", "stage")
_WITHOUT_AN_ANSWER = (Verdict.NOT_APPLICABLE, Verdict.HARNESS_ERROR)
# A policy in the words that describe what targets do.
_HANDLING = {
    "wrap": "wrapped",
    "modulo": "wrapped",
    "clamp": "clamped",
    "fill": "filled",
    "refuse": "refused",
}


@dataclass(eq=False)
class Row:
    name: str  # the id, with the run's number if a later run has another program under that id
    case: CaseRecord
    bundled: bool
    results: dict[int, Result] = field(default_factory=dict)  # by the column's position


class CaseTable:
    """The cases of all runs as rows. Two programs that share an id get a row each."""

    def __init__(self, report: Report) -> None:
        variants: dict[str, list[Row]] = {}
        rows: dict[tuple[int, str], Row] = {}
        for number, source in reversed(list(enumerate(report.sources, start=1))):
            for case in source.run.cases.values():
                known = variants.setdefault(case.id, [])
                row = next((row for row in known if same_program(row.case, case)), None)
                if row is None:
                    name = f"{case.id} (run {number})" if known else case.id
                    known.append(row := Row(name, case, not source.run.record.selection.specs))
                rows[number, case.id] = row
        for position, column in enumerate(report.columns):
            for name, result in column.results.items():
                rows[column.run_number, name].results[position] = result
        self.rows = [row for name in sorted(variants) for row in variants[name]]
        positions = {row: position for position, row in enumerate(self.rows)}
        self._positions = {key: positions[row] for key, row in rows.items()}

    def position(self, column: Column, case: str) -> int:
        return self._positions[column.run_number, case]


def page_index(report: Report, table: CaseTable) -> dict[str, Any]:
    """Returns what the page filters and counts: a small number for each case, facet and result."""
    columns = report.columns
    return {
        "verdicts": [{"name": name, "fails": name.fails} | term._asdict() for name, term in TERMS.items()],
        "ops": list(FAMILY),
        "dtypes": dtypes.KNOWN,
        "runs": [_run(source) for source in report.sources],
        "columns": [_column(column) for column in columns],
        "cases": [row.name for row in table.rows],
        "facets": _facets(table.rows),
        "outcomes": _outcomes(report, table),
        "errors": [error for position, row in enumerate(table.rows) for error in _errors(position, row)],
        "findings": _with_unique_ids([_finding(history, columns, table) for history in report.histories]),
        "comparisons": [
            {"old": columns.index(each.old), "new": columns.index(each.new)}
            | {"compared": each.diff.compared, "added": len(each.diff.added)}
            for each in report.comparisons
        ],
    }


def _coded(values: Iterable[Hashable]) -> dict[str, list[Any]]:
    """Returns each distinct value once, and a code for each position. Code 0 stands for None."""
    codes: dict[Hashable, int] = {None: 0}
    return {"codes": [codes.setdefault(value, len(codes)) for value in values], "values": list(codes)}


def _run(source: Source) -> dict[str, Any]:
    record = source.run.record
    facts = {key: getattr(record, key) for key in ("started", "os", "cpu", "complete")}
    return facts | {
        "tool": f"{record.tool} {record.tool_version}",
        "tier": record.selection.tier,
        "digest": record.selection.digest,
        "cases": len(source.run.cases),
    }


def _column(column: Column) -> dict[str, Any]:
    return {
        "family": column.family,
        "release": column.release,
        "target": column.target,
        "run": column.run_number - 1,
        "statement": statement(column.counts),
        "versions": column.record.versions,
        "settings": column.record.settings,
        "warnings": column.record.warnings,
    }


def _facets(rows: list[Row]) -> dict[str, Any]:
    facets = [
        row.case.features
        | _index_contract(row.case)
        | {
            "op": row.case.op,
            "tier": row.case.tier,
            "description": row.case.description,
            "expected": row.case.expected["kind"],
            "result_dtype": row.case.expected.get("dtype"),
        }
        for row in rows
    ]
    keys = dict.fromkeys(key for each in facets for key in each)
    return {key: _coded(each.get(key) or None for each in facets) for key in keys}


def _index_contract(case: CaseRecord) -> dict[str, str]:
    """Returns what a case's op promises for negative and out-of-range indices."""
    if case.op not in FAMILY or case.features.get(INDEX_DTYPE.key) == "bool":
        return {}
    return _contract(
        case.op, **{key: case.attrs[key] for key in FAMILY[case.op].settings if key in case.attrs}
    )


@cache
def _contract(name: str, /, **settings: Any) -> dict[str, str]:
    op = FAMILY[name]
    attrs = op.Attrs.model_construct(None, **settings)
    policy = op.policy(attrs)
    outside = _HANDLING.get(policy.outside, policy.outside)
    if policy.outside == "fill" and op.fill("float32", attrs) == 0:
        outside = "zero"
    negative = outside if policy.negative == "outside" else _HANDLING.get(policy.negative, policy.negative)
    return {"negative_contract": negative, "out_of_range_contract": outside}


def _outcomes(report: Report, table: CaseTable) -> dict[str, list[Any]]:
    """Returns a coded outcome for each column and row, column by column."""
    columns = report.columns
    changes = {
        (columns.index(each.new), change.new.case): change.kind
        for each in report.comparisons
        for change in each.diff.changes
    }
    outcomes: list[Hashable] = [None] * (len(columns) * len(table.rows))
    for position, row in enumerate(table.rows):
        answers: dict[str, int] = {}
        for column, result in row.results.items():
            handling = result.evidence.get("handling", {})
            outcomes[column * len(table.rows) + position] = (
                result.verdict,
                result.route,
                str(result.cause),
                None if (answer := _answer(result)) is None else answers.setdefault(answer, len(answers)),
                handling.get("negative"),
                handling.get("out_of_range"),
                changes.get((column, result.case)),
            )
    return _coded(outcomes)


def _answer(result: Result) -> str | None:
    """Returns a key that is equal for targets that agree on a case, rightly or not."""
    if result.verdict in _WITHOUT_AN_ANSWER:
        return None
    evidence = result.evidence
    if "actual" in evidence:
        return repr(evidence["actual"]) + ("" if "values" in evidence["actual"] else result.detail)
    if result.verdict is Verdict.UNDEFINED:
        return "refused" if "stage" in evidence else "died"
    return result.verdict


def _errors(position: int, row: Row) -> list[dict[str, Any]]:
    return [
        {"row": position, "column": column, "error": result.evidence["error"]}
        | {"tolerance": result.evidence.get("tolerance", {})}
        for column, result in row.results.items()
        if result.verdict in (Verdict.EPSILON, Verdict.TOLERATED) and "error" in result.evidence
    ]


def _with_unique_ids(findings: list[dict[str, Any]]) -> list[dict[str, Any]]:
    seen: Counter[str] = Counter()
    for finding in findings:
        seen[name := finding["id"]] += 1
        if seen[name] > 1:
            finding["id"] += f"--{seen[name]}"
    return findings


def _finding(history: FindingHistory, columns: list[Column], table: CaseTable) -> dict[str, Any]:
    finding, column = history.finding, history.columns[0]
    shown = ("id", "title", "verdict", "cause", "condition", "blame", "repeats", "shrunk", "call", "detail")
    return {key: getattr(finding, key) for key in shown} | {
        "note": asdict(finding.note) if finding.note else None,
        "status": history.status,
        "columns": [columns.index(each) for each in history.columns],
        "example": table.position(column, finding.example),
        "rows": [table.position(column, case) for case in finding.cases],
        "rowsOfAnyRelease": sorted({table.position(*each) for each in history.cases}),
    }


def case_details(row: Row) -> dict[str, Any]:
    """Returns what the page unpacks only when a reader opens the case."""
    case = row.case
    accounts: list[dict[str, Any]] = []
    account_of = {}
    for column, result in row.results.items():
        account = {key: result.evidence[key] for key in _SHOWN_EVIDENCE if key in result.evidence}
        if result.detail:
            account["detail"] = result.detail
        if "actual" in result.evidence:
            account["actual"] = _tensor(result.evidence["actual"])
        if account:
            if account not in accounts:
                accounts.append(account)
            account_of[column] = accounts.index(account)
    return {
        "id": case.id,
        "call": case.call,
        "file": case.file,
        "line": case.line,
        "bundled": row.bundled,
        "inputs": [_tensor(item) | {"name": name} for name, item in case.inputs.items()],
        "expected": _tensor(case.expected),
        "accounts": accounts,
        "accountOf": account_of,
    }


def finding_files(report: Report) -> list[dict[str, str]]:
    return [history.columns[0].source.files_of(history.finding) for history in report.histories]


def _tensor(record: dict[str, Any]) -> dict[str, Any]:
    """Turns a tensor's values into text, since JavaScript's numbers would round an int64."""
    if "values" not in record:
        return record
    if record["dtype"] == dtypes.STRING:
        return record | {"values": [json.dumps(text, ensure_ascii=False) for text in record["values"]]}
    return record | {"values": " ".join(map(str, record["values"]))}
