"""Which files are specs, and what to call them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance.specs.yaml.problems import Problem, Problems, SpecError, near_miss
from conformance.store.marks import is_run_folder

SUFFIXES = (".yaml", ".yml", ".json")
_PACKAGE = Path(__file__).resolve().parents[1]


def bundled_suite() -> Path:
    """The folder of the cases that ship with the tool."""
    installed = _PACKAGE / "cases"
    return installed if installed.is_dir() else _PACKAGE.parent / "cases"


def shown_path(path: Path) -> str:
    """The path as a reader would find it."""
    resolved = path.resolve()
    if resolved.is_relative_to(bundled_suite()):
        return resolved.relative_to(bundled_suite().parent).as_posix()
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()


def spec_files(paths: Sequence[Path], problems: Problems) -> list[Path]:
    """Each file once, however often it is named."""
    found: dict[Path, Path] = {}
    for path in paths:
        with problems.collecting():
            for file in _files_at(Path(path)):
                found.setdefault(file.resolve(), file)
    return list(found.values())


def _files_at(path: Path) -> list[Path]:
    try:
        path.stat()
    except OSError as error:
        meant = near_miss(path.name, (sibling.name for sibling in _siblings(path)))
        hint = f"; did you mean {path.with_name(meant)}?" if meant and meant != path.name else ""
        raise SpecError(Problem(str(path), 0, "", f"{error.strerror}{hint}")) from error
    files = list(_walk(path)) if path.is_dir() else [path]
    if not files:
        raise SpecError(Problem(str(path), 0, "", f"no spec files ({', '.join(SUFFIXES)}) in this folder"))
    return files


def _siblings(path: Path) -> list[Path]:
    try:
        return list(path.parent.iterdir())
    except OSError:
        return []


def _walk(root: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(root, onerror=_unreadable):
        if "run.json" in names and is_run_folder(Path(folder)):
            subfolders.clear()
            continue
        subfolders[:] = sorted(name for name in subfolders if name != "baselines" and name[0] != ".")
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and name[0] != ".":
                yield Path(folder, name)


def _unreadable(error: OSError) -> None:
    raise SpecError(Problem(error.filename, 0, "", f"can't be read: {error.strerror}"))
