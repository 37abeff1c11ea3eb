"""What changed between runs, grouped by finding, as text, Markdown or JSON."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from conformance.bugs import group
from conformance.core.errors import UsageError
from conformance.core.result import Result
from conformance.core.text import visible
from conformance.judge.diff import Change, ChangeKind, TargetDiff, diff_runs, diff_targets, pair_releases
from conformance.store.reading import Run
from conformance.store.writing import to_json

FORMAT = 1
_MOST_CASES_LISTED = 5
_HEADINGS = {
    ChangeKind.REGRESSION: "Regressions",
    ChangeKind.FIX: "Fixes",
    ChangeKind.CHANGED: "Other changes",
}


@dataclass(frozen=True)
class Group:
    kind: ChangeKind
    finding: str | None  # its id; none if neither side fails
    title: str
    changes: list[Change]


@dataclass(frozen=True)
class Comparison:
    diff: TargetDiff
    old_version: str
    new_version: str
    groups: list[Group]  # regressions first, then by size


def compare(old: Run, new: Run | None) -> list[Comparison]:
    """Compares two runs or, without `new`, each release of a target in `old` with the next."""
    if new is None:
        new = old
        targets = old.record.targets
        oldest_first = sorted(targets, key=lambda target: targets[target].release)
        diffs = [diff_targets(old, before, old, after) for before, after in pair_releases(oldest_first)]
        if not diffs:
            raise UsageError(f"{old.folder} doesn't have two releases of a target. Name a second run.")
    elif not (diffs := diff_runs(old, new)):
        raise UsageError(
            f"the runs share no target: {', '.join(old.record.targets)} and {', '.join(new.record.targets)}"
        )
    before, after = _findings_by_result(old), _findings_by_result(new)
    return [
        Comparison(
            diff,
            old.record.targets[diff.old_target].version,
            new.record.targets[diff.new_target].version,
            _groups(diff, before, after),
        )
        for diff in diffs
    ]


def left_out(runs: Sequence[Run], comparisons: Sequence[Comparison]) -> list[str]:
    """Returns the targets that nothing was compared with."""
    diffs = [each.diff for each in comparisons if each.diff.compared]
    paired = {target for diff in diffs for target in (diff.old_target, diff.new_target)}
    return sorted({target for run in runs for target in run.record.targets} - paired)


_Findings = dict[tuple[str, str], tuple[str, str]]  # from case and target to id and title


def _findings_by_result(run: Run) -> _Findings:
    findings = run.findings or group(run)  # an unfinished run has none yet
    return {(case, each.target): (each.id, each.title) for each in findings for case in each.cases}


def _groups(diff: TargetDiff, before: _Findings, after: _Findings) -> list[Group]:
    groups: dict[tuple[ChangeKind, str | None, str], Group] = {}
    for change in diff.changes:
        old, new = change.old, change.new
        finding, title = (
            after.get((new.case, new.target))
            or before.get((old.case, old.target))
            or (None, f"from {old.verdict} to {new.verdict}")
        )
        key = change.kind, finding, title
        groups.setdefault(key, Group(*key, [])).changes.append(change)
    return sorted(
        groups.values(), key=lambda each: (list(ChangeKind).index(each.kind), -len(each.changes), each.title)
    )


def _heading(comparison: Comparison) -> str:
    diff = comparison.diff
    return f"{diff.old_target} ({comparison.old_version}) -> {diff.new_target} ({comparison.new_version})"


def _counts(diff: TargetDiff) -> str:
    kinds = ", ".join(f"{heading.lower()}: {len(diff.of_kind(kind))}" for kind, heading in _HEADINGS.items())
    failing = sum(result.verdict.fails for result in diff.added)
    added = f"; new or edited: {len(diff.added)} ({failing} failing)" if diff.added else ""
    removed = f"; no longer run: {len(diff.removed)}" if diff.removed else ""
    return f"Cases compared: {diff.compared}; {kinds}{added}{removed}"


def _outcome(result: Result) -> str:
    return f"{result.verdict} ({result.cause})" if result.cause else str(result.verdict)


def _outline(comparison: Comparison) -> Iterator[tuple[int, str]]:
    """Yields lines with their depth: 0 for a kind of change, 1 for a finding, 2 for a case."""
    for kind, heading in _HEADINGS.items():
        groups = [each for each in comparison.groups if each.kind is kind]
        if groups:
            yield 0, heading
        for each in groups:
            yield 1, f"{each.title} [{len(each.changes)}]"
            for change in each.changes[:_MOST_CASES_LISTED]:
                yield 2, f"{change.new.case}: {_outcome(change.old)} -> {_outcome(change.new)}"
            if len(each.changes) > _MOST_CASES_LISTED:
                yield 2, f"and {len(each.changes) - _MOST_CASES_LISTED} more"


def _as_text(comparisons: Sequence[Comparison]) -> str:
    return "\n".join(
        f"{_heading(each)}\n{_counts(each.diff)}\n"
        + "".join(f"{'  ' * (depth + 1)}{line}\n" for depth, line in _outline(each))
        for each in comparisons
    )


def _escaped(text: str) -> str:
    """Escapes text for Markdown. A joiner after @ keeps a tracker from calling on a user."""
    return re.sub(r"([\\`*_\[\]<>|~&#$!])", r"\\\1", visible(" ".join(text.split()))).replace("@", "@&zwj;")


def _as_markdown(comparisons: Sequence[Comparison]) -> str:
    forms = ("\n### {}\n\n", "- {}\n", "  - {}\n")
    return "\n".join(
        f"## {_escaped(_heading(each))}\n\n{_counts(each.diff)}\n"
        + "".join(forms[depth].format(_escaped(line)) for depth, line in _outline(each))
        for each in comparisons
    )


def _as_json(comparisons: Sequence[Comparison]) -> str:
    def side(result: Result) -> dict[str, str]:
        return {"verdict": result.verdict, "cause": str(result.cause), "detail": result.detail}

    def plain(each: Group) -> dict[str, object]:
        cases = [
            {"case": item.new.case, "old": side(item.old), "new": side(item.new)} for item in each.changes
        ]
        return {"kind": each.kind, "finding": each.finding, "title": each.title, "cases": cases}

    targets = [
        {
            "old": {"target": each.diff.old_target, "version": each.old_version},
            "new": {"target": each.diff.new_target, "version": each.new_version},
            "compared": each.diff.compared,
            "changes": list(map(plain, each.groups)),
            "added": {result.case: result.verdict for result in each.diff.added},
            "removed": [result.case for result in each.diff.removed],
        }
        for each in comparisons
    ]
    return to_json({"format": FORMAT, "comparisons": targets}, indent=2)


WRITERS: dict[str, Callable[[Sequence[Comparison]], str]] = {
    "text": _as_text,
    "markdown": _as_markdown,
    "json": _as_json,
}
