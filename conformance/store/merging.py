"""Joins the shards of a run, and the bugs of several runs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from conformance.core.errors import UsageError
from conformance.store.reading import Run
from conformance.store.records import BugKind, BugRecord, Presence, RunRecord, release_of


@dataclass(frozen=True)
class ShardSet:
    """The shards at hand of one run. A run that wasn't split is its own only shard."""

    shards: list[Run]

    @property
    def is_split(self) -> bool:
        return self.shards[0].record.selection.shard is not None

    @property
    def missing(self) -> list[str]:
        """As in `2/4`."""
        count = _place(self.shards[0])[1]
        present = {_place(shard)[0] for shard in self.shards}
        return [f"{index}/{count}" for index in range(1, count + 1) if index not in present]

    def joined(self) -> Run:
        """Returns one run, as if it had never been split, but without bugs or findings."""
        records = [shard.record for shard in self.shards]
        first = records[0]
        record = replace(
            first,
            selection=replace(
                first.selection, count=sum(each.selection.count for each in records), shard=None
            ),
            started=min(each.started for each in records),
            os="; ".join(dict.fromkeys(each.os for each in records)),
            cpu="; ".join(dict.fromkeys(each.cpu for each in records)),
            complete=not self.missing and all(each.complete for each in records),
            seconds=round(sum(each.seconds for each in records), 1),
            result_lines=sum(len(shard.results) for shard in self.shards),
            files=[],
        )
        cases = {name: case for shard in self.shards for name, case in shard.cases.items()}
        order = {target: position for position, target in enumerate(record.targets)}
        results = [result for shard in self.shards for result in shard.results]
        results.sort(key=lambda result: (result.case, order[result.target]))
        return Run(self.shards[0].folder, record, dict(sorted(cases.items())), results)


def joined_bugs(bugs: Iterable[BugRecord]) -> list[BugRecord]:
    """Returns one record for each id, by rank."""
    alike: dict[str, list[BugRecord]] = {}
    for bug in bugs:
        alike.setdefault(bug.id, []).append(bug)
    return sorted(map(_joined_bug, alike.values()), key=lambda bug: bug.rank)


def lead_bug(records: Iterable[BugRecord]) -> BugRecord:
    """Returns the record that speaks for others of its id: the first of the gravest kind with a script."""
    return min(records, key=lambda bug: (list(BugKind).index(bug.kind), bug.repro is None))


def _joined_bug(records: Sequence[BugRecord]) -> BugRecord:
    lead = lead_bug(records)
    cases: dict[str, set[str]] = {}
    for bug in records:
        for target, ids in bug.cases.items():
            cases.setdefault(target, set()).update(ids)
    return replace(
        lead,
        cases={target: sorted(ids) for target, ids in cases.items()},
        everyday=any(bug.everyday for bug in records),
        known=any(bug.known for bug in records),
        releases=joined_releases(*(bug.releases for bug in records)),
        note=next((bug.note for bug in (lead, *records) if bug.note), None),
        tool_errors=list(dict.fromkeys(error for bug in records for error in bug.tool_errors)),
    )


def joined_releases(*histories: Mapping[str, Presence]) -> dict[str, Presence]:
    """Returns for each release the most that any of these says of it. The oldest comes first."""
    versions = sorted({version for each in histories for version in each}, key=lambda v: (release_of(v), v))
    return {
        version: min((each[version] for each in histories if version in each), key=list(Presence).index)
        for version in versions
    }


def shard_sets(runs: Sequence[Run]) -> list[ShardSet]:
    """Sorts runs into sets of shards, in the order given. Refuses a repeated or ill-fitting shard."""
    groups: list[list[Run]] = []
    for run in runs:
        fitting = (group for group in groups if _are_shards(group[0], run) and not _mismatch(group[0], run))
        if (group := next(fitting, None)) is None:
            groups.append([run])
        elif earlier := next((other for other in group if _place(other) == _place(run)), None):
            index, count = _place(run)
            raise UsageError(
                f"{earlier.folder} and {run.folder} are both shard {index}/{count}. Leave one out."
            )
        else:
            group.append(run)
    sets = [ShardSet(sorted(group, key=_place)) for group in groups]
    _refuse_strays(sets)
    return sets


def _refuse_strays(sets: Sequence[ShardSet]) -> None:
    """Refuses two partial sets for one target, which were meant to be one. Complete sets may differ."""
    partial = [each.shards[0] for each in sets if each.missing]
    for position, first in enumerate(partial):
        for other in partial[position + 1 :]:
            if not set(first.record.targets).isdisjoint(other.record.targets):
                raise UsageError(
                    f"the shards {first.folder} and {other.folder} don't match: {_mismatch(first, other)}. "
                    "Run every shard with the same specs, targets and versions."
                )


def _place(run: Run) -> tuple[int, int]:
    index, count = run.record.selection.shard or (1, 1)
    return index, count


def _are_shards(*runs: Run) -> bool:
    return all(run.record.selection.shard for run in runs)


def _mismatch(first: Run, second: Run) -> str | None:
    if _place(first)[1] != _place(second)[1]:
        return f"one is from a split into {_place(first)[1]}, the other into {_place(second)[1]}"
    if first.record.selection.digest != second.record.selection.digest:
        return "their specs or their selections of cases differ"
    if first.record.tool_version != second.record.tool_version:
        return f"releases {first.record.tool_version} and {second.record.tool_version} of this tool ran them"
    return _other_targets(first.record, second.record)


def _other_targets(first: RunRecord, second: RunRecord) -> str | None:
    if set(first.targets) != set(second.targets):
        return f"one has the targets {', '.join(first.targets)}, the other {', '.join(second.targets)}"
    for text, target in first.targets.items():
        other = second.targets[text]
        ours, theirs = target.versions | target.settings, other.versions | other.settings
        # The machines of a CI matrix often differ in Python's patch release.
        for key in sorted((ours.keys() | theirs.keys()) - {"python"}):
            if ours.get(key) != theirs.get(key):
                return f"{text} has {key} {ours.get(key)} in one and {theirs.get(key)} in the other"
    return None
