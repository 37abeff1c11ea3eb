"""Control characters, and bytes that aren't UTF-8, in messages, paths and ids."""

import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

import conformance
from conformance.core.text import command_line, visible
from tests.fronts.test_pytest_plugin import run_pytest

ODD = os.fsdecode(b"caf\xe9\x1b[2J\x07\xc2\x9b")
SPELLED = r"caf\xe9\x1b[2J\x07\x9b"
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
TARGET = "onnx-backend:module=odd_backend"
BACKEND = f"""\
import numpy as np
class Prepared:
    def run(self, inputs):
        data, indices = inputs
        if not indices.ndim:
            raise RuntimeError("cannot open " + {ODD!r} + "\\0\\r")
        return [np.asarray(data[indices])]
def prepare(model, device="CPU"):
    if model.graph.node[0].op_type == "Gather":
        return Prepared()
    from onnxruntime import backend
    return backend.prepare(model)
"""


@pytest.fixture
def odd_spec(spec, monkeypatch):
    Path("odd_backend.py").write_text(BACKEND)
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    Path("specs").mkdir()
    return spec.rename(f"specs/{ODD}.yaml")


def test_every_output_is_text_and_the_run_stays_usable(cli, odd_spec):
    run = ("run", odd_spec, "-t", TARGET, "-j1", "-k", "scalar")
    commands = [
        ("list", odd_spec),
        (*run, "--out", ODD),
        ("shrink", ODD, "--case", "*"),
        ("baseline", ODD, "--out", "known.yaml"),
        (*run, "--out", ODD, "--resume", "--baseline", "known.yaml"),
        ("diff", ODD, ODD),
        ("report", ODD, "--out", "report"),
        ("export", odd_spec, "--format", "spec", "--out", "exported"),
        ("export", odd_spec, "--format", "onnx", "--out", "models"),
    ]
    outputs = [cli(*command) for command in commands]
    assert [done.exit_code for done in outputs] == [0] * len(commands), [done.output for done in outputs]
    assert f"cannot open {SPELLED}" in outputs[1].output
    assert SPELLED in cli("list", f"missing-{ODD}").stderr
    assert not CONTROL.search("".join(done.output for done in outputs))
    for folder in (ODD, "report", "exported"):
        for path in filter(Path.is_file, Path(folder).rglob("*")):
            assert not CONTROL.search(path.read_bytes().decode()), path
    (result,) = conformance.read_run(ODD).results
    assert (result.case, ODD in result.detail) == (f"{ODD}/scalar", True)
    (finding,) = Path(ODD, "findings").iterdir()
    assert SPELLED in (finding / "issue.md").read_text()
    assert [cli("list", path).exit_code for path in (finding / "case.yaml", "exported")] == [0, 0]
    assert ElementTree.parse("report/junit.xml").find(".//failure") is not None


def test_pytest_prints_sends_and_stores_it(odd_spec):
    flags = (f"--conformance-target={TARGET}", "--conformance-out=out", "--junitxml=junit.xml", "-n", "1")
    done = run_pytest("specs", *flags)
    assert (done.returncode, f"cannot open {SPELLED}" in done.stdout) == (1, True), done.stdout
    assert not CONTROL.search(done.stdout)
    assert len(ElementTree.parse("junit.xml").findall(".//failure")) == 1
    assert conformance.read_run("out").complete


def test_a_printed_command_gives_a_shell_the_same_bytes():
    words = [ODD, "it's \\n " + ODD, "plain words"]
    done = subprocess.run(["bash", "-c", visible(command_line("printf", "%s|", *words))], capture_output=True)
    assert done.stdout == os.fsencode("|".join(words) + "|")
