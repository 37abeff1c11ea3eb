"""A run as a report takes it: with the text of its findings' files."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from conformance.store.reading import Run
from conformance.store.records import FindingRecord

FILE_KINDS = ("repro", "spec", "issue")


@dataclass(frozen=True)
class Source:
    run: Run
    files: dict[str, str]  # by their paths in the run's folder
    missing_shards: Sequence[str] = ()

    @staticmethod
    def of(run: Run) -> "Source":
        files = {}
        for name in (name for finding in run.findings for name in file_names(finding).values()):
            with suppress(OSError, ValueError):
                # A run may be a stranger's, and mustn't pull this machine's files into a page.
                if (path := (run.folder / name).resolve()).is_relative_to(run.folder.resolve()):
                    files[name] = path.read_text(encoding="utf-8", errors="replace")
        return Source(run, files)

    def files_of(self, finding: FindingRecord) -> dict[str, str]:
        """Returns the text of a finding's files, by kind."""
        return {kind: self.files[name] for kind, name in file_names(finding).items() if name in self.files}


def file_names(finding: FindingRecord) -> dict[str, str]:
    return {kind: name for kind in FILE_KINDS if (name := getattr(finding, kind))}
