"""Writes a run folder so that whatever kills the run, its finished results stay readable."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from conformance.core.cause import Cause
from conformance.core.errors import SetupError, UsageError
from conformance.core.result import Result
from conformance.store.reading import CASES, RESULTS, RUN, read_record
from conformance.store.records import CaseRecord, RunRecord

_LOCK = ".conformance-lock"
_PARTIAL = ".conformance-partial"


def to_json(content: Any, *, indent: int | None = None) -> str:
    separators = None if indent else (",", ":")
    return json.dumps(content, default=_plain, allow_nan=False, indent=indent, separators=separators) + "\n"


def _plain(record: Any) -> str | dict[str, Any]:
    if isinstance(record, Cause):
        return str(record)
    if not is_dataclass(record):
        raise TypeError(f"{type(record).__name__} can't be stored")
    return {item.name: getattr(record, item.name) for item in fields(record)}


class RunFolder:
    """Holds the folder's lock. It takes only a new or empty folder, or an earlier run's."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.record: RunRecord | None = None
        self._lock = FileLock(path / _LOCK, blocking=False, thread_local=False)

    def __enter__(self) -> Self:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if (self.path / RUN).exists():
                read_record(self.path)
            elif any(entry.name not in (_LOCK, _PARTIAL) for entry in self.path.iterdir()):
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
            with self._writing():
                for name in (RESULTS, CASES):
                    (self.path / name).unlink(missing_ok=True)
        self._save(record)

    def reopen(self) -> None:
        """Readies an earlier run for more results, and drops what was derived from it."""
        self.update(complete=False)
        with self._writing():
            for name in self._current().files:
                self._inside(name).unlink(missing_ok=True)
                for parent in Path(name).parents[:-1]:
                    with suppress(OSError):
                        (self.path / parent).rmdir()
            for name in (CASES, RESULTS):
                _drop_cut_off_line(self.path / name)
        self.update(files=[])

    def append(self, cases: Iterable[CaseRecord], results: Iterable[Result]) -> None:
        # Cases go first, so that no result is ever without its case.
        for name, records in ((CASES, cases), (RESULTS, results)):
            with self._writing(), (self.path / name).open("a", encoding="utf-8", newline="") as file:
                file.write("".join(map(to_json, records)))

    def write(self, files: Mapping[str, str]) -> None:
        """Adds or replaces files of ours, by their paths inside the folder."""
        ours = set(self._current().files)
        for name in files:
            if name not in ours and os.path.lexists(self._inside(name)):
                raise UsageError(
                    f"{self.path / name} is in the way and isn't ours. Move it, then use --resume."
                )
        self.update(files=sorted(ours | set(files)))
        for name, text in files.items():
            self._replace(self._inside(name), text)

    def update(self, **changes: Any) -> None:
        self._save(replace(self._current(), **changes))

    def _current(self) -> RunRecord:
        if self.record is None:
            raise UsageError(f"{self.path} is not a run folder: it has no {RUN}")
        return self.record

    def _save(self, record: RunRecord) -> None:
        self._replace(self.path / RUN, to_json(record, indent=2))
        self.record = record

    def _inside(self, name: str) -> Path:
        path = self.path / name
        if not path.resolve().is_relative_to(self.path.resolve()):
            raise UsageError(f"{name} lies outside the run folder {self.path}")
        return path

    def _replace(self, path: Path, text: str) -> None:
        with self._writing():
            path.parent.mkdir(parents=True, exist_ok=True)
            (self.path / _PARTIAL).write_text(text, encoding="utf-8", errors="replace", newline="")
            (self.path / _PARTIAL).replace(path)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SetupError(
                f"can't write to {self.path}: {error.strerror}. Finished results are kept; "
                "put that right, then run the same command with --resume."
            ) from None


def _drop_cut_off_line(path: Path) -> None:
    if path.exists():
        with path.open("rb+") as file:
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
