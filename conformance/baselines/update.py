"""Brings a target's known failures up to date with what some runs saw."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from conformance.baselines.entries import Entry, MissingOp, Section
from conformance.core.cause import StrayMemory
from conformance.core.result import Result, Verdict

_FEWEST_FOR_AN_OP = 10
_SHARE_FOR_AN_OP = 0.8

# A stray read or write gives garbage, an error or a crash, by what happens to lie there.
_STRAY_ACCESS = frozenset({Verdict.DIVERGED, Verdict.EPSILON, Verdict.ERROR, Verdict.CRASH})
_STRAY_ACCESS_IF_INVALID = frozenset({Verdict.ACCEPTED_INVALID, Verdict.CRASH})


@dataclass
class Sightings:
    """One target's results in one run or several."""

    versions: dict[str, str]
    processors: set[str] = field(default_factory=set)
    results: dict[str, list[Result]] = field(default_factory=dict)  # by case id
    ops: dict[str, str] = field(default_factory=dict)
    invalid: set[str] = field(default_factory=set)  # the cases that must be refused


def updated(old: Section, seen: Sightings, gone: Collection[str]) -> Section:
    """What the runs didn't try stays as it was, unless its case is gone."""
    same_release = old.versions == seen.versions
    # These runs can't speak for another processor.
    only_add = same_release and not old.processors <= seen.processors
    missing = _missing_ops(old, seen, gone)
    failures = {
        case: entry for case, entry in old.failures.items() if case not in seen.results and case not in gone
    }
    for case, results in seen.results.items():
        before = old.failures.get(case)
        entry = _entry(results, invalid=case in seen.invalid)
        if before and same_release and (only_add or _explains(before, results)):
            entry = _widened(before, entry)
        elif before and entry and before.allows(entry.verdict):
            entry = replace(entry, reason=before.reason)
        if entry and not (seen.ops[case] in missing and _is_plainly_unsupported(entry)):
            failures[case] = entry
    processors = seen.processors | (old.processors if same_release else set())
    return Section(seen.versions, frozenset(processors), missing, failures)


def _entry(results: Sequence[Result], *, invalid: bool) -> Entry | None:
    failing = [result for result in results if result.verdict.fails]
    if not failing:
        return None
    main = min(failing, key=lambda result: (result.verdict, str(result.cause)))
    verdicts = {result.verdict if result.verdict.fails else Verdict.PASS for result in results}
    if any(result.cause.stray_memory is StrayMemory.LIKELY for result in failing):
        verdicts |= _STRAY_ACCESS_IF_INVALID if invalid else _STRAY_ACCESS
    return Entry(main.verdict, main.cause, sometimes=frozenset(verdicts - {main.verdict}))


def _explains(entry: Entry, results: Sequence[Result]) -> bool:
    """Whether the results are just more throws of a fault that is known to vary."""
    return bool(entry.sometimes) and all(entry.allows(result.verdict) for result in results)


def _widened(entry: Entry, other: Entry | None) -> Entry:
    verdicts = {other.verdict, *other.sometimes} if other else {Verdict.PASS}
    return replace(entry, sometimes=(entry.sometimes | verdicts) - {entry.verdict})


def _is_plainly_unsupported(entry: Entry) -> bool:
    return entry.verdict is Verdict.UNSUPPORTED and not entry.sometimes and not entry.reason


def _missing_ops(old: Section, seen: Sightings, gone: Collection[str]) -> dict[str, MissingOp]:
    by_op: dict[str, dict[str, Verdict]] = defaultdict(dict)
    for case, results in seen.results.items():
        by_op[seen.ops[case]][case] = results[0].verdict
    lines = {op: _missing_op(old.missing_ops.get(op), by_op[op], gone) for op in {*by_op, *old.missing_ops}}
    return {op: line for op, line in lines.items() if line}


def _missing_op(
    before: MissingOp | None, verdicts: Mapping[str, Verdict], gone: Collection[str]
) -> MissingOp | None:
    counts = Counter(verdicts.values())
    judged = len(verdicts) - counts[Verdict.NOT_APPLICABLE] - counts[Verdict.UNDEFINED]
    unsupported = counts[Verdict.UNSUPPORTED]
    lacks_it = unsupported >= _FEWEST_FOR_AN_OP and unsupported >= _SHARE_FOR_AN_OP * judged
    # A run of a few cases can't overturn a line that stands for many.
    if not lacks_it and (before is None or judged >= max(before.count, 1)):
        return None
    before = before or MissingOp()
    passing = {case for case, verdict in verdicts.items() if verdict in (Verdict.PASS, Verdict.TOLERATED)}
    exceptions = before.exceptions.difference(verdicts, gone) | passing
    return MissingOp(max(before.count, unsupported), before.reason, exceptions)
