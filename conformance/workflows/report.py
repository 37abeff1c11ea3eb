"""Writes one report from the runs in several folders."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from conformance.bugs import group, symptom_id
from conformance.bugs.grouping import TargetResults
from conformance.bugs.investigation import folders
from conformance.bugs.notes import NoteRule, with_notes
from conformance.core.errors import UsageError
from conformance.report import Source, render_sources
from conformance.report.privacy import shareable
from conformance.report.sources import file_names
from conformance.store.merging import ShardSet, shard_sets
from conformance.store.reading import CASES, FINDINGS, RESULTS, RUN, Run, read_run
from conformance.store.records import FindingRecord
from conformance.store.writing import MANIFEST, to_json, write_report_folder

_LEARNED_BY_INVESTIGATING = (
    "blame",
    "tool_errors",
    "repeats",
    "shrunk",
    "call",
    "detail",
    "call_traits",
    "wrong_node",
    "note",
)


def write_report(
    paths: Sequence[Path], out: Path, *, junit: bool = False, notes: Sequence[NoteRule] = ()
) -> list[Source]:
    """Writes the report. If the runs are the shards of one, `out` becomes that run's folder too."""
    places = {path.resolve(): path for path in paths}
    if out.resolve() in places:
        raise UsageError(f"{out} is one of the runs. Name another folder for the report.")
    sets = shard_sets([read_run(path) for path in places.values()])
    sources = [_with_notes(_source(each), notes) for each in sets]
    files = render_sources([shareable(source) for source in sources], junit=junit or len(sets) == 1)
    if len(sets) == 1 and sets[0].is_split:
        files = _as_run_folder(sources[0], files)
    write_report_folder(out, files)
    return sources


def _with_notes(source: Source, notes: Sequence[NoteRule]) -> Source:
    return replace(source, run=replace(source.run, findings=with_notes(source.run.findings, notes)))


def _source(shards: ShardSet) -> Source:
    parts = [Source.of(shard) for shard in shards.shards]
    if not shards.is_split and _has_its_findings(parts[0].run):
        return parts[0]
    run = shards.joined()
    results = {target: TargetResults(run, target) for target in run.record.targets}
    findings = []
    files: dict[str, str] = {}
    for folder, finding in folders(group(run)).items():
        if found := _investigated(finding, parts):
            part, studied = found
            texts = part.files_of(studied)
            paths = {kind: f"{folder}/{Path(file_names(studied)[kind]).name}" for kind in texts}
            files |= {paths[kind]: text for kind, text in texts.items()}
            learned = {key: getattr(studied, key) for key in _LEARNED_BY_INVESTIGATING}
            learned.update(paths)
            finding = replace(finding, **learned)
        findings.append(results[finding.target].retitled(finding) if finding.call_traits else finding)
    return Source(replace(run, findings=findings), files, shards.missing)


def _has_its_findings(run: Run) -> bool:
    """Tells whether the stored findings cover the failures. A run that was cut short has none."""
    failing = {(result.target, result.case) for result in run.results if result.verdict.fails}
    return failing == {(finding.target, case) for finding in run.findings for case in finding.cases}


def _investigated(finding: FindingRecord, parts: Sequence[Source]) -> tuple[Source, FindingRecord] | None:
    """Finds a shard's finding that studied this one's example, or else another of its cases."""
    candidates = [
        (part, other)
        for part in parts
        for other in part.run.findings
        if (other.target, symptom_id(other.id)) == (finding.target, symptom_id(finding.id))
        and other.example in finding.cases
    ]
    return max(candidates, key=lambda each: each[1].example == finding.example, default=None)


def _as_run_folder(source: Source, report: dict[str, str]) -> dict[str, str]:
    run = source.run
    derived = source.files | {FINDINGS: to_json(run.findings, indent=2)} | report
    # With the manifest listed, a later run in this folder removes it, and the folder is no longer ours.
    record = replace(run.record, files=sorted([*derived, MANIFEST]))
    return {
        CASES: "".join(map(to_json, run.cases.values())),
        RESULTS: "".join(map(to_json, run.results)),
        **derived,
        RUN: to_json(record, indent=2),
    }
