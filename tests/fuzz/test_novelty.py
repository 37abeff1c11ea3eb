from dataclasses import replace

import pytest

from conformance.core.result import Result, Route, Verdict, parse_cause
from conformance.runner.prepared import Prepared
from conformance.specs import cases_of
from conformance.workflows.novelty import Circumstances, KnownSymptoms, read_known


def result(verdict, cause, target="openvino"):
    return Result("a/b", target, Verdict(verdict), Route.NATIVE, parse_cause(cause, Verdict(verdict)))


def program(*ops, **others):
    return Circumstances(frozenset(ops), **others)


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
    known.add(result(verdict, cause), program("onnx.Gather"))
    assert known.has(result(verdict, cause), program("onnx.Gather"))
    assert known.has(result(verdict, cause), program("onnx.Where")) == known_in_other_ops


def test_a_symptom_is_known_in_other_releases_but_not_in_other_targets():
    known = KnownSymptoms()
    known.add(result("error", "no"), program("onnx.Gather"))
    assert known.has(result("error", "no", "openvino:version=2025.1"), program("onnx.Gather"))
    assert not known.has(result("error", "no", "openvino:precision=bf16"), program("onnx.Gather"))
    assert not known.has(result("error", "another"), program("onnx.Gather"))


def test_an_op_that_a_baseline_says_is_missing_excuses_only_its_refusals(tmp_path):
    path = tmp_path / "baseline.yaml"
    path.write_text("format: 1\ntargets: {openvino: {unsupported_ops: {onnx.Gather: {count: 3}}}}")
    known = read_known(path)
    assert known.has(result("unsupported", "anything"), program("onnx.Gather"))
    assert not known.has(result("unsupported", "anything"), program("onnx.Where"))
    assert not known.has(result("crash", "SIGSEGV"), program("onnx.Gather"))


@pytest.mark.parametrize(
    "needing_more",
    [
        program("onnx.Gather", "onnx.Cast"),
        program("onnx.Gather", stray_indices=True),
        program("onnx.Gather", empty=True),
    ],
)
def test_a_vague_symptom_does_not_hide_a_fault_that_needs_less(needing_more):
    known, wrong = KnownSymptoms(), result("diverged", "wrong element")
    known.add(wrong, needing_more)
    assert not known.has(wrong, program("onnx.Gather", "onnx.Slice"))
    assert known.has(wrong, replace(needing_more, ops=needing_more.ops | {"onnx.Slice"}))


def test_the_circumstances_are_read_from_a_stored_case():
    inputs = {"data": {"dtype": "float32", "shape": [3, 0]}, "indices": {"dtype": "int64", "values": [3]}}
    entry = {"name": "a", "op": "openvino.Gather", "inputs": inputs, "context": "neg-after"}
    record = Prepared(cases_of(entry, "stored")[0]).record()
    assert Circumstances.of(record) == program("openvino.Gather", "onnx.Neg", stray_indices=True, empty=True)
