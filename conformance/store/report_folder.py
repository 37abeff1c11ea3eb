"""Writes the files of `conformance report`, and remembers which ones are ours."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from conformance.core.errors import SetupError, UsageError
from conformance.store.reading import RUN, parse, read_record
from conformance.store.records import FORMAT, TOOL
from conformance.store.writing import to_json

MANIFEST = ".conformance-report.json"


@dataclass(frozen=True)
class Manifest:
    files: list[str]
    format: int = FORMAT
    tool: str = TOOL


def write_report_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Replaces an earlier report. Other files stay, and nothing is written if one of them is in the way."""
    try:
        earlier = _our_files(folder)
        for name in (MANIFEST, *files, *earlier):
            if not (folder / name).resolve().is_relative_to(folder.resolve()):
                raise UsageError(f"{name} lies outside the report's folder {folder}")
        for name in files:
            blocked = any((folder / parent).is_file() for parent in Path(name).parents)
            if blocked or (name not in earlier and os.path.lexists(folder / name)):
                raise UsageError(f"{folder / name} can't be written: a file that isn't ours is in the way.")
        # The list grows first, so that an interrupted write leaves no file of ours unlisted.
        _write(folder / MANIFEST, to_json(Manifest(sorted(earlier | set(files))), indent=2))
        for name in earlier - set(files):
            _remove(folder, name)
        for name, text in files.items():
            _write(folder / name, text)
        _write(folder / MANIFEST, to_json(Manifest(sorted(files)), indent=2))
    except OSError as error:
        raise SetupError(f"can't write the report to {folder}: {error.strerror}") from None


def _our_files(folder: Path) -> set[str]:
    path = folder / MANIFEST
    manifest = parse(path.read_bytes(), Manifest, str(path)) if path.exists() else Manifest([])
    if manifest.format != FORMAT:
        raise UsageError(f"{path} has format {manifest.format}; this release reads {FORMAT}. Upgrade {TOOL}.")
    if not (folder / RUN).exists():
        return set(manifest.files)
    if RUN not in manifest.files:
        raise UsageError(f"{folder} holds a run or another {RUN}. Name another folder for the report.")
    # `conformance shrink` may have added files to the joined run.
    return {*manifest.files, *read_record(folder).files} - {MANIFEST}


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)  # never write through a link
    path.write_text(text, encoding="utf-8", errors="replace", newline="")


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    for parent in Path(name).parents[:-1]:
        with suppress(OSError):
            (folder / parent).rmdir()
