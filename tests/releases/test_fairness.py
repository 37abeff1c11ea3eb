"""A release answers for its gathers and selects, as far as it promised them."""

from dataclasses import replace
from pathlib import Path

import pytest

from conformance.core.observation import TargetInfo
from conformance.core.result import Verdict
from conformance.runner.pool import Pool
from conformance.runner.prepared import Prepared
from conformance.runner.trial import run_trial
from conformance.targets import parse_target
from conformance.targets.onnxruntime import OnnxRuntime
from tests.builders import array, case, program
from tests.planted.targets import planted

EXAMPLES = Path(__file__).parents[2] / "examples"
TAKE = program("jax.numpy.take", array([1, 2, 3]), array([1, 0, 9], "int64"), axis=0, mode="clip")


class MinIsMax(OnnxRuntime):
    def translate(self, graph):
        nodes = [replace(node, op="max") if node.op == "min" else node for node in graph.nodes]
        return super().translate(replace(graph, nodes=tuple(nodes)))


def trial(target, tested):
    with Pool([target], timeout=60) as pool, pool.worker(target) as worker:
        return run_trial(Prepared(case(tested)), target, worker)


def test_a_wrong_helper_op_is_not_charged_to_the_gather():
    result = trial(MinIsMax("test", "test", {}), TAKE)
    assert (result.verdict.fails, str(result.cause)) == (True, "wrong min in the index arithmetic")
    assert "min(int64[3], int64[])" in result.detail


def test_a_wrong_gather_is_not_excused():
    result = trial(parse_target(planted("wrong-element")), TAKE)
    assert (result.verdict, "arithmetic" in str(result.cause)) == (Verdict.DIVERGED, False)


def test_narrowed_indices_are_not_excused():
    wide = program("jax.numpy.take", array([1, 2, 3]), array([2**32], "int64"), axis=0, mode="clip")
    assert str(trial(parse_target("openvino"), wide).cause) == "index narrowed to 32 bits"


@pytest.mark.parametrize(
    ("target", "op", "index", "version", "excused"),
    [
        ("openvino", "openvino.GatherElements", -1, "2025.2.0", True),
        ("openvino", "openvino.GatherElements", -1, "2025.3.0", False),
        ("openvino", "openvino.GatherElements", 1, "2025.2.0", False),
        ("openvino", "openvino.Gather", -1, "2023.3.0", False),
        ("openvino-onnx", "onnx.GatherElements", -1, "2023.3.0", False),
    ],
)
def test_what_old_openvino_never_promised(target, op, index, version, excused):
    info = TargetInfo("openvino", {"openvino": version})
    tested = program(op, array([1, 2]), array([index], "int64"))
    assert bool(parse_target(target).never_promised(tested, info)) is excused


@pytest.mark.releases
def test_a_real_old_release(cli, spec, stored):
    Path("own.yaml").write_text(
        "cases:\n"
        "  - name: negative\n"
        "    op: openvino.GatherElements\n"
        "    inputs:\n"
        "      data: {dtype: float32, shape: [2, 3]}\n"
        "      indices: {dtype: int64, values: [[0, 0, 0], [-1, -1, -1]]}\n"
    )
    own, onnx = "openvino:version=2023.3", "openvino-onnx:version=2023.3"
    cli("run", EXAMPLES / "op-family.yaml", "own.yaml", "-t", own, "-t", onnx, "--no-shrink", "--out", "out")
    verdicts = {(each["case"], each["target"]): each["verdict"] for each in stored("out", "results.jsonl")}
    assert verdicts["op-family/elements-negative-axis-and-index", onnx] == "diverged"
    assert verdicts["op-family/scalar-index", onnx] == "pass"
    assert verdicts["own/negative", own] == "not_applicable"
    assert "harness_error" not in verdicts.values()
