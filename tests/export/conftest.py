import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from conformance.cli import main


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Runs the command in an empty folder, into `out`."""
    monkeypatch.chdir(tmp_path)

    def export(kind, *args):
        command = ["export", "--format", kind, "--out", "out", *map(str, args)]
        return CliRunner().invoke(main, command, catch_exceptions=False)

    return export


@pytest.fixture
def index():
    """The index's lines for cases, by id."""

    def index(folder="out"):
        lines = map(json.loads, Path(folder, "index.jsonl").read_text().splitlines())
        return {line["case"]: line for line in lines if "case" in line}

    return index
