"""A model may return more than the result that is judged."""

import onnx
import pytest

from conformance.ops.lowering import graphs
from conformance.runner.prepared import Prepared
from conformance.runner.trial import run_trial
from conformance.specs import SpecError, cases_of
from conformance.specs.writer import literal_spec
from conformance.targets import parse_target
from conformance.targets.onnx.model import build_model
from conformance.tools.export.case_folders import write_case
from conformance.tools.export.onnx_data import OnnxData

BACKEND = "onnx-backend:module=onnxruntime.backend"


def returning(*names, dtype="int32", after=()):
    """A gather by a Range that counts down, which ONNX Runtime gets wrong if it fuses the two."""
    inputs = {
        "data": {"dtype": "float32", "shape": [5]},
        "start": {"dtype": "int64", "values": 4},
        "back": {"dtype": "int64", "values": -1},
        "other": {"dtype": dtype, "shape": [2, 3], "dynamic": True},
    }
    steps = [
        {"op": "onnx.Transpose", "args": ["other"], "out": "turned"},
        {"op": "onnx.Range", "args": ["start", "back", "back"], "out": "range"},
        {"op": "onnx.Gather", "args": ["data", "range"], "out": "picked"},
        {"op": "onnx.ReduceSum", "args": ["picked"], "out": "sum"},
        {"op": "graph.Outputs", "args": list(names), "out": "all"},
    ]
    steps = [step for step in steps if step["out"] in (*names, "range", "picked", "all")]
    used = {name: item for name, item in inputs.items() if any(name in step["args"] for step in steps)}
    (case,) = cases_of({"name": "case", "inputs": used, "steps": [*steps, *after]}, "spec")
    return case


def verdict(pool, text, case):
    target = parse_target(text)
    with pool.worker(target) as worker:
        return run_trial(Prepared(case), target, worker).verdict


def test_the_model_has_each_computed_output_once_and_no_op_more():
    case = returning("picked", "sum", "data", "picked", "range", "sum")
    model = onnx.load_model_from_string(build_model(Prepared(case).graph({"onnx"})))
    ops = {node.output[0]: node.op_type for node in model.graph.node}
    assert list(ops.values()) == ["Range", "Gather", "ReduceSum"]
    assert [ops[output.name] for output in model.graph.output] == ["Gather", "ReduceSum", "Range"]


@pytest.mark.parametrize("dtype", ["int32", "string"])
@pytest.mark.parametrize("text", ["onnxruntime", "onnx-reference", "openvino", "openvino-onnx", "jax"])
def test_only_the_first_output_is_judged(pool, text, dtype):
    assert verdict(pool, text, returning("picked", "sum", "turned", "range", dtype=dtype)) == "pass"


def test_returning_the_range_keeps_onnx_runtime_from_fusing_it(pool):
    assert verdict(pool, "onnxruntime", returning("picked", "turned")) == "diverged"
    assert verdict(pool, "onnxruntime", returning("picked", "range")) == "pass"


def test_a_target_with_one_output_gets_nothing_of_the_others():
    prepared = Prepared(returning("picked", "turned", "sum")).as_put_to(parse_target(BACKEND))
    assert [step.op for step in prepared.program.steps] == ["onnx.Range", "onnx.Gather"]
    assert len(prepared.feeds) == len(prepared.graph({"onnx"}).inputs) == 3


def test_an_exported_model_has_one_output():
    class Folder(dict):
        write = dict.update

    line = write_case(returning("picked", "turned"), OnnxData(timeout=10), folder := Folder())
    assert not line.skipped
    (content,) = (content for path, content in folder.items() if path.endswith("model.onnx"))
    graph = onnx.load_model_from_string(content).graph
    assert (len(graph.input), len(graph.output)) == (3, 1)


def test_the_written_spec_gives_the_same_model():
    case = returning("picked", "turned", "range")
    (again,) = cases_of(literal_spec(case), "again")
    assert build_model(graphs.lower(again.program)) == build_model(graphs.lower(case.program))
    assert Prepared(again).lowering_fault is None


def test_an_input_cant_be_judged():
    with pytest.raises(SpecError, match="data is an input"):
        returning("data", "picked")


def test_no_step_may_follow():
    with pytest.raises(SpecError, match="must be the last step"):
        returning("picked", "range", after=[{"op": "onnx.Neg", "args": ["all"]}])
