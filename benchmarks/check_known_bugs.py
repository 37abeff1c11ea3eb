"""Holds `conformance check` to the truth, on a whole model for each everyday bug of the catalogue.

python benchmarks/check_known_bugs.py RUN [PART-OF-AN-ID...]

RUN is a run of cases/known-bugs.yaml. A model is the bug's case, with a Gather after it if it has none, then
an op that specs lack, and an unrelated Gather beside it. The truth comes from running that model directly.
ONNX's evaluator can't run IR, and is taken to be right.
"""

import json
import pickle
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from conformance.bugs import catalogue
from conformance.core.program import Input, Program, Step
from conformance.core.tensor import Tensor
from conformance.ops import oracle
from conformance.ops.lowering import graphs
from conformance.ops.registry import FAMILY, OPS
from conformance.specs import load_cases
from conformance.store.checks import Status
from conformance.targets import parse_target
from conformance.targets.onnx.model import build_model
from conformance.targets.openvino import translation

BYSTANDER = "bystander"
ITS_FEED = {"its_data": np.ones(3, np.float32), "its_index": np.zeros(2, np.int64)}
RUN_DIRECTLY = """
import pickle, sys
import numpy as np
path, target = sys.argv[1:]
feed, answer = pickle.load(sys.stdin.buffer)
if target == "onnxruntime":
    import onnxruntime
    result = onnxruntime.InferenceSession(path).run(None, feed)[0]
else:
    import openvino as ov
    feed = {name: array.astype(str) if array.dtype == object else array for name, array in feed.items()}
    model = ov.compile_model(path, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    result = model({port: feed[name] for port in model.inputs for name in port.names & feed.keys()})[0]
sys.exit(not np.array_equal(result, answer))
"""


def with_a_gather(program, op):
    if any(step.op in FAMILY for step in program.steps):
        return program
    flat = Input("flat", Tensor.of(np.array([-1])), constant=True)
    picks = Input("picks", Tensor.of(np.arange(oracle.expect(program).values.size)[::-1].copy()))
    steps = (
        Step("onnx.Reshape", (program.steps[-1].out, "flat"), OPS["onnx.Reshape"].Attrs(), "vector"),
        Step(op, ("vector", "picks"), OPS[op].Attrs(), "picked"),
    )
    return Program((*program.inputs, flat, picks), (*program.steps, *steps))


def write_onnx(graph, path, *, takes_abs):
    import onnx
    from onnx import helper

    model = onnx.load_from_string(build_model(graph))
    if takes_abs:
        model.graph.node.append(helper.make_node("Abs", [graph.result.name], ["absolute"]))
        model.graph.output[0].name = "absolute"
    model.graph.node.append(helper.make_node("Gather", list(ITS_FEED), ["beside"], BYSTANDER))
    for name, array in ITS_FEED.items():
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        model.graph.input.append(helper.make_tensor_value_info(name, kind, array.shape))
    model.graph.output.append(helper.make_tensor_value_info("beside", onnx.TensorProto.FLOAT, None))
    onnx.save(model, path)


def write_ir(graph, path, *, takes_abs):
    names = {translation.array_name(value): array for value, array in graph.constants.items()}
    for source in (
        *dict.fromkeys(parse_target("openvino").library.values()),
        translation.model_source(graph),
    ):
        exec(source, names)
    ov, ops, result = names["ov"], names["ops"], names[graph.result.name]
    own = [ops.parameter(array.shape, array.dtype) for array in ITS_FEED.values()]
    results = [ops.abs(result) if takes_abs else result, ops.gather(*own, 0, name=BYSTANDER)]
    model = ov.Model(
        [ops.result(each) for each in results], [*(names[each.name] for each in graph.inputs), *own]
    )
    for port, name in zip(model.inputs, [*(each.name for each in graph.inputs), *ITS_FEED], strict=True):
        port.get_tensor().set_names({name})
    ov.save_model(model, path, compress_to_fp16=False)


def outcomes(name, program, folder):
    """Yields each target, whether the model is wrong on it, and its nodes."""
    is_ir = catalogue.known_bugs()[name].target == "openvino"
    program = with_a_gather(program, "openvino.Gather" if is_ir else "onnx.Gather")
    graph = graphs.lower(program, {"openvino"} if is_ir else {"onnx", "com.microsoft"})
    path, answer = folder / f"model.{'xml' if is_ir else 'onnx'}", oracle.expect(program).values
    takes_abs = answer.dtype in (np.float32, np.int32, np.int64)
    (write_ir if is_ir else write_onnx)(graph, path, takes_abs=takes_abs)
    arrays = (each.astype(object) if each.dtype.kind == "T" else each for each in graphs.feeds(program))
    feed = dict(zip((value.name for value in graph.inputs), arrays, strict=True)) | ITS_FEED
    targets = ["openvino", "onnx-reference"] if is_ir else ["onnxruntime", "openvino-onnx"]
    command = [sys.executable, "-m", "conformance", "check", path, "--out", folder / "out"]
    subprocess.run([*command, *(f"--target={each}" for each in targets)], capture_output=True, check=False)
    nodes = json.loads((folder / "out/check.json").read_text())["nodes"]
    truth = pickle.dumps((feed, np.abs(answer) if takes_abs else answer))
    for target in targets:
        direct = [sys.executable, "-c", RUN_DIRECTLY, path, target]
        # Only OpenVINO reads IR. ONNX's evaluator gets its nodes lowered, and has none of its bugs.
        is_wrong = target != "onnx-reference" and bool(
            subprocess.run(direct, input=truth, capture_output=True, check=False).returncode
        )
        yield target, is_wrong, [each for each in nodes if each["target"] == target]


def main(run, *wanted):
    bugs = json.loads(Path(run, "bugs.json").read_text())["bugs"]
    everyday = {bug["id"] for bug in bugs if bug["everyday"] and bug["kind"] == "bug"}
    counts = Counter()
    for case in load_cases([catalogue.facts_file().with_suffix(".yaml")]):
        is_wanted = not wanted or any(part in case.name for part in wanted)
        if case.name not in everyday or "jax" in catalogue.known_bugs()[case.name].target or not is_wanted:
            continue
        with tempfile.TemporaryDirectory() as folder:
            for target, is_wrong, nodes in outcomes(case.name, case.program, Path(folder)):
                unsafe = {each["node"]: each["bug"] for each in nodes if each["status"] == "unsafe"}
                status = min((each["status"] for each in nodes), key=list(Status).index)
                counts[
                    "wrong" if is_wrong else "right", "bystander accused" if BYSTANDER in unsafe else status
                ] += 1
                if is_wrong != bool(unsafe):
                    print(
                        f"{case.name} on {target}: {'wrong' if is_wrong else 'right'}, but {status} {unsafe}",
                        flush=True,
                    )
    for (truth, status), count in sorted(counts.items()):
        print(f"{count:3} {truth}, and called {status}")


if __name__ == "__main__":
    main(*sys.argv[1:])
