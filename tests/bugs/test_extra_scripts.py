"""Scripts for the targets outside the default set."""

import pytest

from conformance.bugs.reproducer import run_script
from conformance.runner.prepared import Prepared
from conformance.targets import parse_target
from conformance.targets.scripts import recipes
from conformance.targets.scripts.layout import script
from tests.builders import POINTS, array, case, program

DATA, STARTS = array([0.1, 2, 3]), array([[2], [0]], "int64")


@pytest.mark.parametrize(
    "text",
    [
        "onnx-backend:module=onnxruntime.backend",
        pytest.param("jax2onnx", marks=pytest.mark.extras),
        pytest.param("iree", marks=pytest.mark.extras),
    ],
)
def test_a_script_prints_the_targets_answer(text):
    target = parse_target(text)
    prepared = Prepared(case(program("jax.lax.gather", DATA, STARTS, **POINTS, mode="clip")))
    (recipe,) = recipes(target, prepared.graph(target.dialects), prepared.feeds)
    ran = run_script(script(recipe, prepared.expectation.values), target)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "actual   float32[2] [3.0, 0.1" in ran.stdout
