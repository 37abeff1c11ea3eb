"""Takes local paths out of a run, for a report that others will read."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from conformance.core.result import Result
from conformance.core.target_id import join_target, split_target
from conformance.report.sources import Source
from conformance.store.records import BugRecord, FindingRecord

_FOLDERS = re.compile(r"""(?:(?<![\w:/.…\])])~?/|(?<!\w)[A-Za-z]:[\\/])(?:[^\s\\/"'<>,;:]+[\\/]+)+""")


@lru_cache(maxsize=4096)
def without_folders(text: str) -> str:
    """Cuts each absolute path down to its last name."""
    return _FOLDERS.sub("…/", text) if "/" in text or "\\" in text else text


def shareable(source: Source) -> Source:
    run = source.run
    names = _target_names(list(run.record.targets))
    targets = {
        names[text]: replace(target, settings=_clean(target.settings), warnings=_clean(target.warnings))
        for text, target in run.record.targets.items()
    }
    issues = {finding.issue for finding in run.findings} | {bug.issue for bug in run.bugs}
    return replace(
        source,
        run=replace(
            run,
            record=replace(run.record, targets=targets),
            cases={name: replace(case, file=_spec_name(case.file)) for name, case in run.cases.items()},
            results=[_result(result, names[result.target]) for result in run.results],
            findings=[_finding(finding, names[finding.target]) for finding in run.findings],
            bugs=[_bug(bug, names) for bug in run.bugs],
        ),
        files={name: _clean(text) if name in issues else text for name, text in source.files.items()},
    )


def _target_names(texts: list[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for position, text in enumerate(texts, start=1):
        target, options = split_target(text)
        masked = tuple((key, "PATH" if key == "python" else value) for key, value in options)
        name = without_folders(join_target(target, masked))
        names[text] = f"{name}-{position}" if name in names.values() else name
    return names


def _spec_name(file: str) -> str:
    return file.rpartition("/")[2] if re.match(r"/|\.\./|[A-Za-z]:/", file) else file


def _result(result: Result, target: str) -> Result:
    if not (result.detail or result.cause or target != result.target):
        return result
    message = {key: _clean(value) for key, value in result.evidence.items() if key == "message"}
    return replace(
        result,
        target=target,
        cause=replace(result.cause, parameter=_clean(result.cause.parameter)),
        detail=_clean(result.detail),
        evidence=result.evidence | message,
    )


def _finding(finding: FindingRecord, target: str) -> FindingRecord:
    texts = {
        key: _clean(getattr(finding, key)) for key in ("title", "cause", "detail", "blame", "tool_errors")
    }
    return replace(finding, target=target, **texts)


def _bug(bug: BugRecord, names: dict[str, str]) -> BugRecord:
    keys = ("title", "needs", "detail", "actual", "experiments", "workaround", "tool_errors")
    return replace(
        bug,
        target=names.get(bug.target) or _clean(bug.target),
        cases={names[target]: ids for target, ids in bug.cases.items()},
        **{key: _clean(getattr(bug, key)) for key in keys},
    )


def _clean(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _clean(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_clean(item) for item in value]
    return without_folders(value) if isinstance(value, str) else value
