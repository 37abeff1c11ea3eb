import random
from pathlib import Path

import numpy as np
import pytest

import conformance
from tests.models.models import lookup, parsed, saved
from tests.models.test_onnx import FAMILY, NESTED


def test_it_says_what_it_wrote_scaled_and_skipped(import_command):
    model = lookup(table=np.zeros((40_000, 64), np.float32))
    model.graph.node.add(op_type="GatherOdd", name="odd", input=["table"], output=["z"])
    result = import_command(saved(model), out="new folder/my.yaml")
    assert result.output.splitlines() == [
        "lookup: Scaled down from [40000,64] to [16384,64]. --full-size keeps it whole.",
        "Skipped odd: specs have no op onnx.GatherOdd",
        "The model has no scatters or other unchecked indexing ops.",
        "Wrote new folder/my.yaml. Gathers and selects: 1, distinct: 1, cases: 3, skipped: 1.",
        "Next: conformance run 'new folder/my.yaml'",
    ]
    assert len(conformance.load_cases("new folder")) == 3


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "is empty"),
        (b" \n", "is empty"),
        (b"cases: []\n", "is text, but not a StableHLO module"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not an ONNX model"),
        (b"PK\x03\x04\0\0", "is a zip archive"),
        (b"ML\xefR\0", "is MLIR bytecode"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (lookup().SerializeToString()[:100], "is cut short"),
        (b"module @m {\n  func.func @main(", "is cut short"),
        (
            parsed("g (float[2] x) => (float[2] y) { y = Relu(x) }").SerializeToString(),
            "no gathers or selects",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_empty_truncated_or_foreign_file_is_refused(import_command, content, problem):
    Path("model.onnx").write_bytes(content)
    result = import_command("model.onnx")
    assert (result.exit_code, Path("spec.yaml").exists()) == (2, False)
    assert result.stderr.startswith("Error: model.onnx ")
    assert problem in result.stderr


@pytest.mark.parametrize("text", [FAMILY, NESTED], ids=["family", "nested"])
def test_a_damaged_model_gives_a_spec_or_a_usage_error(text):
    whole, chance = parsed(text).SerializeToString(), random.Random(0)
    outcomes = set()
    for _ in range(60):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.choice([0, 1, 2, 7, 65, 255])
        Path("model.onnx").write_bytes(damaged)
        try:
            outcomes.add(bool(conformance.import_model("model.onnx").cases))
        except conformance.UsageError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(
    ("args", "problem"),
    [
        (["absent.onnx"], "No such file"),
        (["."], "Is a directory"),
        (["model.onnx", "--size", "bach=2"], "did you mean 'batch'"),
        (["model.onnx", "--size", "batch=0"], "expected NAME=N"),
        (["model.onnx", "--input", "int32[2]"], "--input is for a JAX function"),
        (["m:f", "--input", "int32[2"], "expected a dtype and a shape"),
        (["m:f", "--input", "int33[2]"], "int33"),
    ],
)
def test_bad_arguments_are_explained(import_command, args, problem):
    saved(lookup())
    result = import_command(*args)
    assert (result.exit_code, problem in result.stderr) == (2, True)


def test_an_existing_file_is_replaced_only_when_asked(import_command):
    Path("spec.yaml").write_text("mine")
    result = import_command(saved(lookup()))
    assert (result.exit_code, "--force" in result.stderr) == (2, True)
    assert import_command("absent.onnx", "--force").exit_code == 2
    assert Path("spec.yaml").read_text() == "mine"
    assert import_command("model.onnx", "--force").exit_code == 0
    assert conformance.load_cases("spec.yaml")
    assert sorted(path.name for path in Path().iterdir()) == ["model.onnx", "spec.yaml"]


@pytest.mark.parametrize(("model", "file"), [("m.onnx", "m.onnx"), ("m.py:f", "m.py"), ("m:f", "m.py")])
def test_the_model_is_never_replaced(import_command, model, file):
    Path(file).write_text("mine")
    result = import_command(model, "--force", out=file)
    assert (result.exit_code, "is the model itself" in result.stderr) == (2, True)
    assert Path(file).read_text() == "mine"
