"""The data that the page unpacks only when a reader opens a case or a finding."""

from typing import Any

from conformance.report.case_table import Row
from conformance.report.model import Report

_SHOWN_EVIDENCE = ("also_fits", "message", "note", "sources", "stage")


def case_details(row: Row) -> dict[str, Any]:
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
    return [fault.columns[0].source.files_of(fault.finding) for fault in report.faults]


def _tensor(record: dict[str, Any]) -> dict[str, Any]:
    """Turns a tensor's values into text, since JavaScript's numbers would round an int64."""
    return record | {"values": " ".join(map(str, record["values"]))} if "values" in record else record
