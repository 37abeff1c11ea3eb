"""Writes baselines from runs, and finds their stale entries."""

import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from conformance.baselines.entries import MissingOp, Section, processor_kind, releases_in
from conformance.baselines.file import dump_sections, read_sections
from conformance.baselines.update import Sightings, updated
from conformance.core.case import TIERS
from conformance.core.errors import UsageError
from conformance.core.result import Verdict
from conformance.specs import bundled_suite, load_cases
from conformance.store.reading import Run


def gone_cases(listed: Iterable[str], present: Collection[str], specs: Sequence[Path]) -> set[str]:
    """The listed ids that their spec file no longer defines. Of files that didn't run, we know nothing."""
    files = {case.partition("/")[0] for case in present}
    doubtful = {case for case in listed if case not in present and case.partition("/")[0] in files}
    for tier in TIERS:  # the larger ones are slow to load, and seldom needed
        if not doubtful:
            break
        try:
            defined = {case.id for case in load_cases(specs or [bundled_suite()], tier)}
        except UsageError:  # the specs have moved since the run
            return set()
        doubtful -= defined
    return doubtful


def update_baseline(runs: Sequence[Run], path: Path, *, prune: bool) -> list[str]:
    """Gives a line on each target of the runs."""
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a file")
    for run in runs:
        if prune and not run.record.complete:
            raise UsageError(
                f"{run.folder} is incomplete, so --prune would drop failures that it never reached"
            )
    sections = read_sections(path) if path.exists() and path.stat().st_size else {}
    sightings = _sightings(runs)
    if prune:
        sections = {target: section for target, section in sections.items() if target in sightings}
    listed = set().union(*(section.named_cases() for section in sections.values()))
    gone: set[str] = set()
    for specs in {tuple(run.record.selection.specs) for run in runs}:
        present = {case for run in runs if tuple(run.record.selection.specs) == specs for case in run.cases}
        gone |= gone_cases(listed, present, list(map(Path, specs)))
    lines = []
    for target, seen in sightings.items():
        old = sections.get(target, Section())
        new = updated(_tried_part(old, seen) if prune else old, seen, gone)
        sections[target] = new
        lines.append(f"{target}: {_summary(old, new)}")
    _write(path, dump_sections(sections))
    return lines


def _sightings(runs: Sequence[Run]) -> dict[str, Sightings]:
    sightings: dict[str, Sightings] = {}
    for run in runs:
        for target, record in run.record.targets.items():
            seen = sightings.setdefault(target, Sightings(releases_in(record)))
            if seen.versions != releases_in(record):
                raise UsageError(
                    f"the runs differ on {target}: {seen.versions} and {releases_in(record)}. "
                    "A baseline describes one release of each target."
                )
            seen.processors.add(processor_kind(run.record.cpu))
        for result in run.results:
            if result.verdict is not Verdict.HARNESS_ERROR:
                seen, case = sightings[result.target], run.cases[result.case]
                seen.results.setdefault(case.id, []).append(result)
                seen.ops[case.id] = case.op
                if case.expected["kind"] != "answer":
                    seen.invalid.add(case.id)
    return sightings


def _tried_part(section: Section, seen: Sightings) -> Section:
    """Without its versions, a section passes on nothing but the user's reasons."""
    ops = set(seen.ops.values())
    return Section(
        missing_ops={op: MissingOp(0, line.reason) for op, line in section.missing_ops.items() if op in ops},
        failures={case: entry for case, entry in section.failures.items() if case in seen.results},
    )


def _summary(old: Section, new: Section) -> str:
    added, removed = new.failures.keys() - old.failures.keys(), old.failures.keys() - new.failures.keys()
    changed = sum(
        new.failures[case].verdict is not old.failures[case].verdict for case in new.failures.keys() - added
    )
    ops = f", and {len(new.missing_ops)} unsupported ops" * bool(new.missing_ops)
    counts = f"{len(added)} added, {changed} changed, {len(removed)} removed"
    return f"{len(new.failures)} known failures ({counts}){ops}"


def _write(path: Path, text: str) -> None:
    path = path.resolve()  # a link stays a link
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_text(text, encoding="utf-8", newline="")
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"can't write {path}: {error.strerror}") from None
