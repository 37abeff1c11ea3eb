"""Reads a run folder, complete or not."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from conformance.core.errors import UsageError, check_format
from conformance.core.result import Result
from conformance.store.records import FORMAT, TOOL, CaseRecord, FindingRecord, ResultRecord, RunRecord

RUN = "run.json"
CASES = "cases.jsonl"
RESULTS = "results.jsonl"
FINDINGS = "findings.json"
REPORT = "index.html"

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    folder: Path
    record: RunRecord
    cases: dict[str, CaseRecord]  # by id, sorted
    results: list[Result]  # by case, then in the order of the targets
    findings: list[FindingRecord] = field(default_factory=list)


def read_run(folder: Path) -> Run:
    record = read_record(folder)
    cases = {case.id: case for case in read_lines(folder / CASES, CaseRecord)}
    order = {target: position for position, target in enumerate(record.targets)}
    results = {(line.case, line.target): line.result() for line in read_lines(folder / RESULTS, ResultRecord)}
    for result in results.values():
        if result.case not in cases or result.target not in order:
            raise UsageError(
                f"{folder / RESULTS} has a result for {result.case}@{result.target}, which the run lacks"
            )
    path = folder / FINDINGS
    findings = parse(path.read_bytes(), list[FindingRecord], str(path)) if path.exists() else []
    in_order = sorted(results.values(), key=lambda result: (result.case, order[result.target]))
    return Run(folder, record, dict(sorted(cases.items())), in_order, findings)


def read_record(folder: Path) -> RunRecord:
    path = folder / RUN
    if not path.is_file():
        raise UsageError(f"{folder} is not a run folder: it has no {RUN}")
    content = _read_json(path)
    if not isinstance(content, dict) or content.get("tool") != TOOL:
        raise UsageError(f"{path} wasn't written by {TOOL}")
    check_format(path, content.get("format"), FORMAT)
    return parse(json.dumps(content), RunRecord, str(path))


def read_lines(path: Path, kind: type[T]) -> Iterator[T]:
    """Yields a record for each whole line. A last line without its newline was cut off as the run died."""
    if not path.exists():
        return
    with path.open("rb") as lines:
        for number, line in enumerate(lines, start=1):
            if line.endswith(b"\n") and line.strip():
                yield parse(line, kind, f"{path}:{number}")


def parse(text: str | bytes, kind: type[T], where: str) -> T:
    try:
        parsed: T = _adapter(kind).validate_json(text)  # type: ignore[arg-type]
    except ValidationError as error:
        problem = error.errors()[0]
        raise UsageError(
            f"{where} is damaged: {'.'.join(map(str, problem['loc']))} {problem['msg']}"
        ) from None
    return parsed


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise UsageError(f"can't read {path}: {error}") from None
