import subprocess
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import openvino as ov
import pytest
from openvino import op, opset1, opset5, opset7
from openvino import opset15 as ops

from conformance.core.errors import SetupError, UsageError
from conformance.core.graph import Symbol
from conformance.core.tensor import Tensor
from conformance.models.graph import Depth, Role, RunFailed
from conformance.models.openvino import process
from conformance.models.openvino.reader import graph_of_ir
from conformance.models.openvino.runner import run_ir
from conformance.models.openvino.tensors import tensor_of
from conformance.models.reading import read_file
from conformance.ops.registry import OPS
from conformance.specs import load_cases

X = np.arange(24, dtype=np.float32).reshape(2, 3, 4)


def parameter(name, shape, dtype=np.float32):
    node = ops.parameter(shape, dtype, name=name)
    node.output(0).set_names({name})
    return node


def ints(values, dtype=np.int64):
    return ops.constant(np.array(values, dtype))


def named(name, node):
    node.set_friendly_name(name)
    return node


def saved(results, inputs, *, fp16=False):
    ports = [each.output(0) if isinstance(each, ov.Node) else each for each in results]
    ov.save_model(ov.Model(ports, inputs), "model.xml", compress_to_fp16=fp16)
    return Path("model.xml")


def graph_of(path, **sizes):
    return graph_of_ir(path, sizes, weights=True, follow=True)


def lookup(ids_shape=(-1, -1), *, fp16=False):
    ids = parameter("ids", ids_shape, np.int64)
    table = ops.constant(np.arange(6000, dtype=np.float32).reshape(1500, 4) % 100)
    return saved([named("lookup", ops.gather(table, ids, 0))], [ids], fp16=fp16)


def by_the_oracle(graph, feed):
    values = {key: value.values for key, value in graph.values.items() if value.constant} | feed
    for node in graph.nodes:
        args, attrs = (
            [Tensor.of(np.asarray(values[arg])) for arg in node.args],
            OPS[node.op].Attrs(**node.attrs),
        )
        assert not list(OPS[node.op].verify(args, attrs))
        result = values[node.outs[0]] = OPS[node.op].evaluate(args, attrs)
        stated = graph.values[node.outs[0]]
        assert (stated.dtype, len(stated.shape)) == (result.dtype.name, result.ndim)
    return values[graph.outputs[0]]


def fake_quantize(x, low, high, out_low, out_high, levels=256):
    bounds = (ops.constant(np.array(bound, np.float32)) for bound in (low, high, out_low, out_high))
    return ops.fake_quantize(x, *bounds, levels)


def size(x, axis):
    return ops.gather(ops.shape_of(x), ints(axis), 0)


PER_ROW = [[127.5], [255], [63.75]]
NEIGHBOURS = [
    ("Add Neg Sub Relu Mul", lambda x: ops.multiply(ops.relu(x - ops.negative(x + ops.constant(X + 1))), x)),
    ("Cast", lambda x: ops.convert(x, "i32")),
    ("Relu Equal Not", lambda x: ops.not_equal(x, ops.relu(x))),
    ("Reshape", lambda x: ops.reshape(x, ints([0, -1], np.int32), True)),
    ("Shape Cast Cast Reshape", lambda x: ops.reshape(x, ops.shape_of(x, "i32"), False)),
    ("Transpose", lambda x: ops.transpose(x, ints([1, 0, 2]))),
    ("Transpose", lambda x: ops.transpose(x, ints([]))),
    ("Unsqueeze Squeeze", lambda x: ops.squeeze(ops.unsqueeze(x, ints([0, -1])), ints(-1))),
    ("Concat", lambda x: ops.concat([x, x], -1)),
    ("Slice", lambda x: ops.slice(x, ints([1]), ints([3]), ints([1]), ints([2], np.int32))),
    ("Slice", lambda x: ops.slice(x, ints([0, 2]), ints([2, 0]), ints([1, -1]))),
    ("Slice", lambda x: ops.strided_slice(x, [1, 1], [0, 0], [1, -1], [0, 1], [1, 1])),
    ("Slice Squeeze", lambda x: ops.strided_slice(x, [0, -1], [0, 0], [1, 1], [1, 0], [1, 0], [], [0, 1])),
    ("Expand", lambda x: ops.broadcast(x, ints([2, 2, 3, 4], np.int32))),
    ("Unsqueeze Expand", lambda x: ops.broadcast(x, ints([2, 5, 3, 4]), ints([0, 2, 3]), "EXPLICIT")),
    ("Pad", lambda x: ops.pad(x, ints([0, 1, 0]), ints([0, 0, -1]), "constant", np.float32(7))),
    ("Shape Concat Pad", lambda x: ops.pad(x, ops.shape_of(x), ints([0, 0, 1]), "edge")),
    ("Shape Gather Cast Range", lambda x: ops.range(ints(0), size(x, 1), ints(1), "i32")),
    ("TopK", lambda x: ops.topk(x, 2, 1, "max", "value").output(0)),
    ("TopK Cast", lambda x: ops.topk(x, 2, -1, "min", "value", "i32").output(1)),
    ("Shape Gather Unsqueeze TopK", lambda x: ops.topk(x, size(x, 1), 2, "max", "value", "i64").output(1)),
    ("ReduceMax ReduceSum", lambda x: ops.reduce_sum(ops.reduce_max(x, ints(1), True), ints([0, 2]))),
    ("QuantizeLinear", lambda x: ops.convert(fake_quantize(x, -64, 63.5, -128, 127), "i8")),
    ("QuantizeLinear Cast", lambda x: fake_quantize(x, -1, 126.5, 0, 255)),
    ("QuantizeLinear DequantizeLinear", lambda x: fake_quantize(x, 0, PER_ROW, -6, 504)),
]


@pytest.mark.parametrize(("steps", "build"), NEIGHBOURS, ids=[steps for steps, _ in NEIGHBOURS])
def test_a_neighbours_steps_give_what_openvino_gives(steps, build):
    x = parameter("x", [-1, 3, 4])
    path = saved([build(x)], [x])
    graph = graph_of(path)
    assert [node.op.partition(".")[2] for node in graph.nodes] == steps.split()
    (expected,) = run_ir(path, {"x": X}, graph.outputs).values()
    np.testing.assert_array_equal(by_the_oracle(graph, {"x": X}), expected, strict=True)


@pytest.mark.parametrize(
    "build",
    [
        lambda x: ops.floor_mod(x, x),
        lambda x: ops.reduce_sum(x, ints([])),
        lambda x: ops.pad(x, ints([0, 1, 0]), ints([0, 0, 1]), "symmetric"),
        lambda x: ops.topk(x, 2, 1, "max", "index").output(0),
        lambda x: ops.strided_slice(x, [0, 1], [0, 2], [1, 1], [0, 0], [0, 0], [0, 0], [0, 0], [1, 0]),
        lambda x: fake_quantize(x, -0.3, 254.7, 0, 255),
        lambda x: fake_quantize(x, -127, 127, -127, 127, 255),
    ],
)
def test_a_layer_that_no_steps_mean_has_no_op(build):
    x = parameter("x", [2, 3, 4])
    (node,) = graph_of(saved([build(x)], [x])).nodes
    assert (node.op, node.role) == (None, Role.OTHER)


def test_integer_indices_are_followed_through_clamp_and_mod():
    i = parameter("i", [3], np.int32)
    graph = graph_of(saved([ops.floor_mod(ops.clamp(i, 0.5, 1e30), i)], [i]))
    assert [node.op for node in graph.nodes] == ["onnx.Max", "onnx.Min", "onnx.Mod"]
    assert [graph.values[node.args[1]].values for node in graph.nodes[:2]] == [1, 2**31 - 1]


def test_each_gather_and_select_keeps_its_version_and_attributes():
    x, i = parameter("x", [2, 3, 4]), parameter("i", [2, 3, 1], np.int32)
    mask, axis = parameter("mask", [2, 3, 4], bool), parameter("axis", [], np.int64)
    results = {
        "a": opset1.gather(x, i, ints([-1])),
        "b": opset7.gather(x, i, ints(1), 1),
        "c": ops.gather(x, i, ints(2), -1),
        "d": ops.gather_elements(x, i, 2),
        "e": opset5.gather_nd(x, i, 2),
        "f": ops.select(mask, x, x, "none"),
        "p": ops.select(mask, x, x, "pdpd"),
        "g": ops.gather(x, i, axis),
        "h": ops.scatter_elements_update(x, i, ops.convert(i, "f32"), ints(2)),
    }
    graph = graph_of(saved([named(*pair) for pair in results.items()], [x, i, mask, axis]))
    assert {n.name: n.problem or (n.op, n.attrs) for n in graph.nodes if n.role is Role.UNDER_TEST} == {
        "a": ("openvino.Gather", {"axis": -1, "version": 1}),
        "b": ("openvino.Gather", {"axis": 1, "batch_dims": 1, "version": 7}),
        "c": ("openvino.Gather", {"axis": 2, "batch_dims": -1, "version": 8}),
        "d": ("openvino.GatherElements", {"axis": 2}),
        "e": ("openvino.GatherND", {"batch_dims": 2, "version": 5}),
        "f": ("openvino.Select", {"auto_broadcast": "none"}),
        "p": ("openvino.Select", {"auto_broadcast": "pdpd"}),
        "g": "its axis is computed at run time",
    }
    assert (graph.unchecked(), graph.inputs) == ({"ScatterElementsUpdate": 1}, ["x", "i", "mask", "axis"])


def test_dynamic_axes_are_followed_at_trial_sizes():
    x = parameter("x", [-1, -1, 4])
    flat = named("flat", ops.reshape(x, ints([-1, 4]), False))
    first = named("first", ops.slice(x, ints([0]), ints([1]), ints([1])))
    positions = named("positions", ops.range(ints(0), size(x, 1), ints(1), "i64"))
    values = graph_of(saved([flat, first, positions, named("found", ops.non_zero(x))], [x]), axis1=5).values
    assert values["x"].shape == (Symbol("axis0", 2), Symbol("axis1", 5), 4)
    assert (values["flat"].shape, values["first"].shape[0]) == ((Symbol("n", 10), 4), Symbol("n", 1))
    assert (values["positions"].values.tolist(), values["positions"].constant) == ([0, 1, 2, 3, 4], False)
    assert (values["found"].shape, values["found"].is_position) == ((3, None), True)


def test_trial_sizes_stay_within_bounds():
    path = lookup(ov.PartialShape("[3..9,1..4]"))
    assert graph_of(path).values["ids"].shape == (Symbol("axis0", 3), Symbol("axis1", 4))
    with pytest.raises(UsageError, match="from 1 to 4"):
        graph_of(path, axis1=5)
    with pytest.raises(UsageError, match="dynamic dimension"):
        graph_of(path, batch=5)


def test_sizes_that_do_not_suit_the_model_leave_what_it_states():
    x = parameter("x", [-1, 4])
    path = saved([ops.gather(x, ints(0), 0), ops.reshape(x, ints([20]), False)], [x])
    graph = graph_of(path)
    (gather,) = (node for node in graph.nodes if node.role is Role.UNDER_TEST)
    assert graph.values["x"].shape == (None, 4)
    assert "axis0=2" in gather.notes[0]
    assert graph_of(path, axis0=5).values["x"].shape == (Symbol("axis0", 5), 4)


def test_an_unknown_rank_is_traced_to_its_source():
    problem = graph_of(lookup(ov.PartialShape.dynamic())).values["lookup"].problem
    assert problem == "an input's rank is unknown, from the input ids on"


@pytest.mark.parametrize("dtype", [ml_dtypes.int4, ml_dtypes.uint4, ml_dtypes.bfloat16, bool])
def test_small_constants_keep_their_values(dtype):
    stored = np.array([1, -2 if dtype is ml_dtypes.int4 else 0, 7]).astype(dtype)
    table = named("table", op.Constant(tensor_of(stored)))
    values = graph_of(saved([named("wide", ops.convert(table, "f32"))], [])).values
    assert (values["table"].values.dtype, values["table"].values.tolist()) == (dtype, stored.tolist())
    assert values["wide"].values.tolist() == stored.astype(np.float32).tolist()


def test_a_compressed_table_is_a_constant_with_weights():
    graph = graph_of(lookup(fp16=True))
    stored, table = (graph.values[node.args[0]] for node in graph.nodes)
    assert (table.constant, table.values, table.weights.dtype, table.weights.max()) == (True, None, "f4", 99)
    assert stored.weights.dtype == "f2"


def test_bodies_are_regions_that_read_outer_values():
    x, flag = parameter("x", [-1, 4]), parameter("flag", [], bool)
    table = named("table", ops.constant(X[0]))
    branch, inner = named("branch", ops.if_op(flag.output(0))), [parameter(n, [3, 4]) for n in "ab"]
    picked = [ops.result(named("pick", ops.gather(each, ints([1]), 0))) for each in inner]
    branch.set_then_body(ov.Model([picked[0]], [inner[0]]))
    branch.set_else_body(ov.Model([picked[1]], [inner[1]]))
    branch.set_input(table.output(0), *inner)
    chosen = branch.set_output(*picked)
    loop, state = named("loop", ops.loop(ints(2), ops.constant(True))), parameter("state", [-1, 4])
    turned = ops.result(named("turn", ops.gather(state, ints([1, 2, 3, 0]), 1)))
    loop.set_function(ov.Model([ops.result(ops.constant(True)), turned], [state]))
    loop.set_special_body_ports([-1, 0])
    loop.set_merged_input(state, x.output(0), turned.output(0))
    graph = graph_of(saved([chosen, loop.get_iter_value(turned.output(0), -1)], [x, flag]))
    assert {n.name: (n.region, n.args[0]) for n in graph.nodes if n.role is Role.UNDER_TEST} == {
        "branch/then_body/pick": ("branch/then_body", "table"),
        "branch/else_body/pick": ("branch/else_body", "table"),
        "loop/body/turn": ("loop/body", "loop/body/state"),
    }
    assert graph.values["loop/body/state"].shape == (Symbol("axis0", 2), 4)
    assert "loop/body/turn" in graph.outputs


def test_a_run_needs_only_the_inputs_of_the_wanted_values():
    x, other = parameter("x", [-1, 3, 4]), parameter("other", [1])
    path = saved([ops.add(named("minus", ops.negative(x)), other, name="sum")], [x, other])
    found = read_file(path, {}, Depth.SITES).run({"x": X}, ["minus", "absent"])
    assert {key: array.tolist() for key, array in found.items()} == {"minus": (-X).tolist()}
    with pytest.raises(RunFailed, match="lacks the input other"):
        run_ir(path, {"x": X}, ["sum"])
    with pytest.raises(RunFailed, match=r"float32\[\?,3,4\], but the feed has float64\[2,3,4\]"):
        run_ir(path, {"x": X.astype(np.float64)}, ["minus"])


def test_a_run_that_fails_gives_the_cause():
    x = parameter("x", [-1, 3, 4])
    path = saved([named("flat", ops.reshape(x, ints([12]), False))], [x])
    with pytest.raises(RunFailed, match=r"OpenVINO says: .*[Rr]eshape"):
        run_ir(path, {"x": X}, ["flat"])


def test_import_writes_cases_and_keeps_openvino_out_of_the_host():
    script = (
        "import sys; from conformance.cli import main;"
        "main(['import', 'model.xml', '--out', 'spec.yaml'], standalone_mode=False);"
        "assert 'openvino' not in sys.modules"
    )
    lookup(fp16=True)
    subprocess.run([sys.executable, "-c", script], check=True)
    assert {case.program.steps[0].op for case in load_cases([Path("spec.yaml")])} == {"openvino.Gather"}


def rewritten(path, old, new):
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda path: path.with_suffix(".bin").unlink(), "model.bin, which is missing"),
        (lambda path: path.with_suffix(".bin").write_bytes(b"1234"), "it has 4 bytes"),
        (lambda path: path.write_text(path.read_text()[:300]), "cut short or is broken XML"),
        (lambda path: path.write_text("<net><fish/></net>"), "not OpenVINO IR"),
        (lambda path: rewritten(path, 'version="11"', 'version="7"'), "IR version 7"),
        (lambda path: rewritten(path, 'type="Gather"', 'type="Garner"'), "Garner"),
    ],
)
def test_spoilt_files_are_refused_with_the_cause(import_command, spoil, problem):
    spoil(lookup())
    result = import_command("model.xml")
    assert result.exit_code == 2
    assert problem in result.stderr


def test_it_says_so_if_openvino_is_not_installed(monkeypatch):
    monkeypatch.setattr(process, "find_spec", lambda name: None)
    with pytest.raises(SetupError, match="pip install openvino"):
        read_file(lookup(), {}, Depth.SITES)
