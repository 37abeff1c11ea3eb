import pytest

from conformance.core.result import Result, Route, Verdict, parse_cause
from conformance.workflows.novelty import KnownSymptoms, read_known


def result(verdict, cause, target="openvino"):
    return Result("a/b", target, Verdict(verdict), Route.NATIVE, parse_cause(cause, Verdict(verdict)))


@pytest.mark.parametrize(
    ("verdict", "cause", "known_in_other_ops"),
    [
        ("diverged", "index narrowed to 32 bits", True),
        ("error", "Check failed", True),
        ("diverged", "wrong element", False),
        ("crash", "SIGSEGV", False),
    ],
)
def test_a_vague_symptom_is_known_only_in_its_own_op(verdict, cause, known_in_other_ops):
    known = KnownSymptoms()
    known.add(result(verdict, cause), "onnx.Gather")
    assert known.has(result(verdict, cause), "onnx.Gather")
    assert known.has(result(verdict, cause), "onnx.Where") == known_in_other_ops


def test_a_symptom_is_known_in_other_releases_but_not_in_other_targets():
    known = KnownSymptoms()
    known.add(result("error", "no"), "onnx.Gather")
    assert known.has(result("error", "no", "openvino:version=2025.1"), "onnx.Gather")
    assert not known.has(result("error", "no", "openvino:precision=bf16"), "onnx.Gather")
    assert not known.has(result("error", "another"), "onnx.Gather")


def test_an_op_that_a_baseline_says_is_missing_excuses_only_its_refusals(tmp_path):
    path = tmp_path / "baseline.yaml"
    path.write_text("format: 1\ntargets: {openvino: {unsupported_ops: {onnx.Gather: {count: 3}}}}")
    known = read_known(path)
    assert known.has(result("unsupported", "anything"), "onnx.Gather")
    assert not known.has(result("unsupported", "anything"), "onnx.Where")
    assert not known.has(result("crash", "SIGSEGV"), "onnx.Gather")
