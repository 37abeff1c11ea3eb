from pathlib import Path

import pytest
from click.testing import CliRunner

from conformance.cli import main


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def import_command():
    def invoke(*args, out="spec.yaml"):
        return CliRunner().invoke(main, ["import", *map(str, args), "--out", out], catch_exceptions=False)

    return invoke


@pytest.fixture
def block_file():
    return Path(__file__).with_name("transformer_block.py")
