"""Tells a run folder, whose files are no specs, with no import that the pytest plugin couldn't afford."""

from pathlib import Path


def is_run_folder(folder: Path) -> bool:
    try:
        return b'"tool": "gather-conformance"' in (folder / "run.json").read_bytes()
    except OSError:
        return False
