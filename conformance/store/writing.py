"""Writes run folders and report folders. Whatever kills a run, its finished results stay readable."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from conformance.core.cause import Cause
from conformance.core.errors import SetupError, UsageError, check_format
from conformance.core.result import Result
from conformance.store.folder import PARTIAL, Folder
from conformance.store.reading import CASES, RESULTS, RUN, parse, read_record
from conformance.store.records import FORMAT, BugRecord, BugsFile, CaseRecord, Manifest, RunRecord

MANIFEST = ".conformance-report.json"
_LOCK = ".conformance-lock"
_KEPT = "Finished results are kept; put that right, then run the same command with --resume."


def to_json(content: Any, *, indent: int | None = None) -> str:
    separators = None if indent else (",", ":")
    return json.dumps(content, default=_plain, allow_nan=False, indent=indent, separators=separators) + "\n"


def bugs_json(bugs: Iterable[BugRecord]) -> str:
    return to_json(BugsFile(FORMAT, list(bugs)), indent=2)


def _plain(record: Any) -> str | dict[str, Any]:
    if isinstance(record, Cause):
        return str(record)
    if not is_dataclass(record):
        raise TypeError(f"{type(record).__name__} can't be stored")
    return {item.metadata.get("alias", item.name): getattr(record, item.name) for item in fields(record)}


class RunFolder:
    """Holds the folder's lock. It takes only a new or empty folder, or an earlier run's."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.record: RunRecord | None = None
        self._folder = Folder(path, SetupError, _KEPT)
        self._lock = FileLock(path / _LOCK, blocking=False, thread_local=False)

    def __enter__(self) -> Self:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if (self.path / RUN).exists():
                read_record(self.path)
            elif any(not entry.name.startswith((_LOCK, PARTIAL)) for entry in self.path.iterdir()):
                raise UsageError(
                    f"{self.path} holds other files. Name a new or empty folder, or an earlier run's."
                )
            self._lock.acquire()
        except Timeout:
            raise UsageError(f"another run is writing to {self.path}. Name another folder.") from None
        except OSError as error:
            raise UsageError(f"can't use {self.path} as a run folder: {error.strerror}") from None
        self.record = read_record(self.path) if (self.path / RUN).exists() else None
        return self

    def __exit__(self, *exception: object) -> None:
        self._lock.release()

    def begin(self, record: RunRecord) -> None:
        """Starts afresh, in place of any earlier run."""
        if self.record is not None:
            self.reopen()
            self._folder.remove([RESULTS, CASES])
        self._save(record)

    def reopen(self) -> None:
        """Readies an earlier run for more results, and drops what was derived from it."""
        earlier = self._current()
        self._folder.check([], ours=earlier.files)  # before any change
        with self._folder.writing():
            for name in (CASES, RESULTS):
                _end_with_a_whole_line(self.path / name, is_whole=earlier.complete)
        self.update(complete=False, result_lines=None)
        self._folder.remove(earlier.files)
        self.update(files=[])

    def append(self, cases: Iterable[CaseRecord], results: Iterable[Result]) -> None:
        # Cases go first, so that no result is ever without its case.
        self._folder.append(CASES, "".join(map(to_json, cases)))
        self._folder.append(RESULTS, "".join(map(to_json, results)))

    def write(self, files: Mapping[str, str]) -> None:
        """Adds or replaces files of ours, by their paths inside the folder."""
        ours = set(self._current().files)
        self._folder.check(files, ours)
        self.update(files=sorted(ours | set(files)))
        self._folder.write(files)

    def remove(self, names: Collection[str]) -> None:
        """Deletes those of these files that are ours."""
        ours = set(self._current().files)
        self._folder.remove(ours.intersection(names))
        self.update(files=sorted(ours.difference(names)))

    def conclude(self, *, complete: bool, seconds: float = 0.0) -> None:
        """Records how the run ended, and how many results its readers must find."""
        lines = 0
        if (self.path / RESULTS).exists():
            with self._folder.writing(), (self.path / RESULTS).open("rb") as file:
                lines = sum(1 for line in file if line.strip())
        self.update(complete=complete, seconds=seconds, result_lines=lines)

    def update(self, **changes: Any) -> None:
        self._save(replace(self._current(), **changes))

    def _current(self) -> RunRecord:
        if self.record is None:
            raise UsageError(f"{self.path} is not a run folder: it has no {RUN}")
        return self.record

    def _save(self, record: RunRecord) -> None:
        self._folder.write({RUN: to_json(record, indent=2)})
        self.record = record


def _end_with_a_whole_line(path: Path, *, is_whole: bool) -> None:
    """Drops a last line that lacks its newline, or gives it one if the file is known to be whole."""
    if not path.exists():
        return
    with path.open("rb+") as file:
        ended = sum(len(line) for line in file if line.endswith(b"\n"))
        if is_whole and file.tell() > ended:
            file.write(b"\n")
        else:
            file.truncate(ended)


def write_report_folder(path: Path, files: Mapping[str, str]) -> None:
    """Replaces an earlier report. Other files stay, and nothing is written if one of them is in the way."""
    folder = Folder(path, SetupError)
    with folder.writing():
        earlier = _earlier_report(path)
    folder.check(files, ours={*earlier, MANIFEST})
    # The list grows first, so that an interrupted write leaves no file of ours unlisted.
    folder.write({MANIFEST: to_json(Manifest(sorted(earlier | set(files))), indent=2)})
    folder.remove(earlier - set(files))
    folder.write({**files, MANIFEST: to_json(Manifest(sorted(files)), indent=2)})


def _earlier_report(folder: Path) -> set[str]:
    path = folder / MANIFEST
    manifest = parse(path.read_bytes(), Manifest, str(path)) if path.exists() else Manifest([])
    check_format(path, manifest.format, FORMAT)
    if not (folder / RUN).exists():
        return set(manifest.files)
    if RUN not in manifest.files:
        raise UsageError(f"{folder} holds a run or another {RUN}. Name another folder for the report.")
    # `conformance shrink` may have added files to the joined run.
    return {*manifest.files, *read_record(folder).files} - {MANIFEST}
