"""A run as a report takes it: with the text of its bugs' and findings' files."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from conformance.store.merging import joined_bugs, lead_bug
from conformance.store.reading import Run
from conformance.store.records import BugRecord, FindingRecord, release_of

FILE_KINDS = ("repro", "spec", "issue")

Record = TypeVar("Record", BugRecord, FindingRecord)


@dataclass(frozen=True)
class Source:
    run: Run
    files: dict[str, str]  # by their paths in the run's folder
    missing_shards: Sequence[str] = ()

    @staticmethod
    def of(run: Run) -> "Source":
        files = {}
        records: list[BugRecord | FindingRecord] = [*run.bugs, *run.findings]
        for name in (name for record in records for name in file_names(record).values()):
            with suppress(OSError, ValueError):
                # A run may be a stranger's, and mustn't pull this machine's files into a page.
                if (path := (run.folder / name).resolve()).is_relative_to(run.folder.resolve()):
                    files[name] = path.read_text(encoding="utf-8", errors="replace")
        return Source(run, files)

    def files_of(self, record: BugRecord | FindingRecord) -> dict[str, str]:
        """Returns the text of a bug's or a finding's files, by kind."""
        return {kind: self.files[name] for kind, name in file_names(record).items() if name in self.files}

    def moved(self, record: Record, folder: str) -> tuple[Record, dict[str, str]]:
        """Returns the record with its files in another folder, and those files by their new paths."""
        texts, names = self.files_of(record), file_names(record)
        paths = {kind: f"{folder}/{Path(names[kind]).name}" for kind in texts}
        changes: dict[str, Any] = {kind: paths.get(kind) for kind in FILE_KINDS}
        return replace(record, **changes), {paths[kind]: text for kind, text in texts.items()}


def file_names(record: BugRecord | FindingRecord) -> dict[str, str]:
    return {kind: name for kind in FILE_KINDS if (name := getattr(record, kind))}


def bugs_of(sources: Sequence[Source]) -> tuple[list[BugRecord], dict[str, str]]:
    """Returns the runs' bugs joined by id, and the files of each from the newest release with a script."""
    found = [(bug, source) for source in sources for bug in source.run.bugs]
    found.sort(key=lambda each: release_of(_version(*each)), reverse=True)
    moved = [source.moved(bug, bug.folder) for bug, source in found]
    files: dict[str, str] = {}
    for name in dict.fromkeys(bug.id for bug, _ in moved):
        lead = lead_bug(bug for bug, _ in moved if bug.id == name)
        files |= next(texts for bug, texts in moved if bug is lead)
    return joined_bugs(bug for bug, _ in moved), files


def _version(bug: BugRecord, source: Source) -> str:
    target = source.run.record.targets.get(bug.target)
    return target.version if target else ""
