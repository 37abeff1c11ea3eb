import textwrap
from pathlib import Path

import pytest

from conformance.specs import SpecError, load_cases


@pytest.fixture
def sample():
    return Path(__file__).parent / "samples" / "features.yaml"


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads text as `spec.yaml`. Text that starts with `name:` is one entry, from line 2."""
    monkeypatch.chdir(tmp_path)

    def load(text, tier="full", file="spec.yaml"):
        if isinstance(text, str):
            text = textwrap.dedent(text).lstrip("\n")
            if text.startswith("name:"):
                text = "cases:\n  - " + textwrap.indent(text, "    ").lstrip()
            text = text.encode()
        Path(file).write_bytes(text)
        return load_cases([Path(file)], tier)

    return load


@pytest.fixture
def problems(load):
    def problems(text):
        with pytest.raises(SpecError) as raised:
            load(text)
        return str(raised.value).split("\n")

    return problems


@pytest.fixture
def contents():
    """All that a case says, in a form that compares bit for bit."""

    def contents(case):
        inputs = [
            (i.name, str(i.tensor), i.constant, i.dynamic, i.tensor.values.dtype, i.tensor.values.tobytes())
            for i in case.program.inputs
        ]
        return case.id, case.description, case.tier, case.tolerance, inputs, repr(case.program.steps)

    return contents
