"""Which files of a folder may be specs. Both fronts ask here, so it imports only the standard library."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

SUFFIXES = (".yaml", ".yml", ".json")
_WITHOUT_SPECS = ("baselines", "node_modules", "__pycache__")


def spec_files_in(root: Path, on_error: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    """Yields the YAML and JSON files under a folder, each once, however many links lead to it.

    It passes over hidden files, baselines, run folders and installed packages.
    """
    seen = {root.resolve()}

    def is_new(path: Path) -> bool:
        real = os.path.realpath(path)
        if Path(real) in seen:
            return False
        seen.add(Path(real))
        return True

    for place, subfolders, names in os.walk(root, onerror=on_error, followlinks=True):
        folder = Path(place)
        is_environment = folder != root and ("pyvenv.cfg" in names or "conda-meta" in subfolders)
        if is_environment or ("run.json" in names and _is_run_folder(folder)):
            subfolders.clear()
            continue
        subfolders[:] = [
            name
            for name in sorted(subfolders)
            if name not in _WITHOUT_SPECS
            and name[0] != "."
            and not _leads_up(folder / name, root)
            and is_new(folder / name)
        ]
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and name[0] != "." and is_new(folder / name):
                yield folder / name


def _leads_up(folder: Path, root: Path) -> bool:
    return folder.is_symlink() and root.resolve().is_relative_to(folder.resolve())


def _is_run_folder(folder: Path) -> bool:
    try:
        return b'"tool": "gather-conformance"' in (folder / "run.json").read_bytes()
    except OSError:
        return False
