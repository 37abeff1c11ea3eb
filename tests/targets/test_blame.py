"""Blame, on faults that the pinned releases have."""

import pytest
import yaml

from conformance.core.result import Verdict
from conformance.runner.pool import Pool
from conformance.runner.prepared import Prepared
from conformance.specs import cases_of
from conformance.targets import parse_target
from conformance.targets.blame import Layer
from conformance.targets.jax import StableHloWriter
from conformance.targets.openvino import IrWriter

PROGRAMS = yaml.safe_load("""
right:
  op: onnx.Gather
  inputs: {data: {shape: [3], dtype: float32}, indices: {dtype: int64, values: [2]}}
expand-to-nothing:
  inputs:
    x: {shape: [1, 1], dtype: float32}
    shape: {dtype: int64, values: [0, 1], constant: true}
    i: {dtype: int64, values: [0]}
  steps:
    - {op: onnx.Neg, args: [x], out: a}
    - {op: onnx.Expand, args: [a, shape], out: b}
    - {op: onnx.Gather, args: [b, i], attrs: {axis: 1}}
negative-zero:
  op: onnx.Where
  inputs:
    condition: {dtype: bool, values: [true]}
    X: {dtype: float32, values: [-0.0]}
    Y: {dtype: float32, values: [1.0]}
negative-batch-dims:
  op: onnx.GatherND
  inputs: {data: {shape: [4, 3], dtype: float32}, indices: {shape: [4, 1], dtype: int64, values: 0}}
  attrs: {batch_dims: -3}
  expect: {reject: batch-dims-range}
signed-levels:
  inputs:
    table: {dtype: int8, values: [6]}
    scale: {dtype: float32, shape: [], values: 2.0, constant: true}
    zero: {dtype: int8, shape: [], values: 2, constant: true}
    i: {dtype: int64, shape: [], values: 0}
  steps:
    - {op: onnx.DequantizeLinear, args: [table, scale, zero], out: a}
    - {op: onnx.Transpose, args: [a], out: b}
    - {op: onnx.Gather, args: [b, i], attrs: {opset: 21}}
size-through-bool:
  inputs:
    x: {dtype: float32, shape: [1, 1, 2, 1], dynamic: [0]}
    i: {dtype: int64, values: [-2], constant: true}
    unit: {dtype: int64, shape: [], values: 1}
  steps:
    - {op: onnx.Shape, args: [x], attrs: {start: -3}, out: sizes}
    - {op: onnx.Gather, args: [sizes, i], out: size}
    - {op: onnx.Cast, args: [size], attrs: {to: bool}, out: flag}
    - {op: onnx.Cast, args: [flag], attrs: {to: int64}, out: one}
    - {op: onnx.Expand, args: [unit, one], out: expanded}
    - {op: onnx.Shape, args: [expanded]}
long-axis:
  op: jax.numpy.take
  inputs: {a: {shape: [200], dtype: float32}, indices: {dtype: int8, values: [-1]}}
window-of-a-window:
  inputs:
    x: {shape: [12], dtype: float32}
    a: {dtype: int32, values: [10]}
    b: {dtype: int32, values: [0]}
  steps:
    - op: jax.lax.gather
      args: [x, a]
      out: window
      attrs:
        dimension_numbers: &window {offset_dims: [0], collapsed_slice_dims: [], start_index_map: [0]}
        slice_sizes: [5]
        mode: clip
    - op: jax.lax.gather
      args: [window, b]
      attrs: {dimension_numbers: *window, slice_sizes: [2], mode: clip}
constant-unsigned-start:
  op: jax.lax.dynamic_slice
  inputs:
    operand: {shape: [4], dtype: float32}
    start_indices: [{dtype: uint64, values: 18446744073709551615, constant: true}]
  attrs: {slice_sizes: [2]}
constant-unsigned-index:
  op: jax.lax.gather
  inputs:
    operand: {shape: [4], dtype: float32, constant: true}
    start_indices: {dtype: uint64, values: [[18446744073709551615], [1]], constant: true}
  attrs:
    dimension_numbers: {offset_dims: [], collapsed_slice_dims: [0], start_index_map: [0]}
    slice_sizes: [1]
    mode: clip
diagonal:
  inputs: {x: {shape: [2, 2], dtype: float32}, i: {dtype: int64, values: [[0], [1]], constant: true}}
  steps:
    - {op: openvino.Gather, args: [x, i], attrs: {axis: 1, batch_dims: 1}, out: a}
    - {op: onnx.Neg, args: [a]}
repeated-new-axis:
  sizes: {m: 2, n: 3}
  inputs:
    x: {shape: [m, n], dtype: float32}
    axes: {dtype: int64, values: [0], constant: true}
    i: {dtype: int64, values: [0, 0], constant: true}
  steps:
    - {op: onnx.Unsqueeze, args: [x, axes], out: a}
    - {op: onnx.Gather, args: [a, i]}
grouped-scales:
  inputs:
    w: {shape: [2, 2, 2], dtype: int8, values: [1, 2, 3, 4, 5, 6, 7, 8], constant: true}
    s: {shape: [2, 2, 1], dtype: float32, values: [1, 2, 3, 4], constant: true}
    shape: {dtype: int64, values: [4, 2], constant: true}
    i: {dtype: int32, values: [1, 0]}
  steps:
    - {op: onnx.Cast, args: [w], attrs: {to: float32}, out: a}
    - {op: onnx.Mul, args: [a, s], out: b}
    - {op: onnx.Reshape, args: [b, shape], out: c}
    - {op: onnx.Gather, args: [c, i]}
doubles:
  op: openvino.Gather
  inputs:
    data: {dtype: float64, values: [[0.1, 0.2, 0.3], [0.4, 0.6, 0.7]]}
    indices: {dtype: int32, values: [[-1, 5], [0, 1]]}
  attrs: {axis: 1, batch_dims: 1}
no-indices:
  op: openvino.Gather
  inputs: {data: {shape: [1], dtype: float32}, indices: {shape: [0], dtype: int32, values: []}}
shape-of-a-scalar:
  inputs: {data: {shape: [1], dtype: float32, dynamic: true}, i: {dtype: int32, shape: [], values: 0}}
  steps:
    - {op: openvino.Gather, args: [data, i], out: a}
    - {op: onnx.Shape, args: [a]}
smaller-indices:
  op: onnx.GatherElements
  inputs: {data: {shape: [2, 3], dtype: float32}, indices: {shape: [1, 2], dtype: int64, values: 0}}
two-cases:
  op: jax.lax.select_n
  inputs:
    which: {dtype: int32, values: [0, 1]}
    cases: [{shape: [2], dtype: float32}, {shape: [2], dtype: float32}]
""")


class Bench:
    def __init__(self, pool, text, program):
        [case] = cases_of({"name": program, **PROGRAMS[program]}, "blame")
        self.pool, self.target, self.prepared = pool, parse_target(text), Prepared(case)
        self.graph = self.prepared.graph(self.target.dialects)
        self.job = self.target.translate(self.graph)

    def observe(self, job, target=None):
        with self.pool.worker(parse_target(target) if target else self.target) as worker:
            return worker.execute(job, self.prepared.feeds)

    def is_right(self, observation):
        return self.prepared.judge(observation, self.target.id).verdict is Verdict.PASS

    def blame(self):
        return self.target.blame(self)


@pytest.fixture(scope="module")
def pool():
    with Pool((), timeout=120) as pool:  # it starts only the workers that a test needs
        yield pool


@pytest.mark.parametrize(
    ("target", "program", "guilty"),
    [
        ("onnxruntime", "expand-to-nothing", "ExpandElimination"),
        ("onnxruntime", "signed-levels", "QDQS8ToU8Transformer"),  # QDQPropagationTransformer prepares it
        ("jax", "window-of-a-window", "algsimp"),  # gather_expander prepares it
        ("jax", "constant-unsigned-index", "constant_folding"),
    ],
)
def test_the_guilty_pass_comes_with_a_switch_that_cures_the_program(pool, target, program, guilty):
    bench = Bench(pool, target, program)
    blame = bench.blame()
    assert (blame.layer, blame.guilty_pass) == (Layer.PASS, guilty)
    assert guilty in blame.switch.how
    assert not bench.is_right(bench.observe(bench.job))
    assert bench.is_right(bench.observe(blame.switch.apply(bench.job)))


@pytest.mark.parametrize(
    ("target", "program", "layer", "words"),
    [
        ("onnxruntime", "negative-zero", Layer.KERNEL, "optimiser off"),
        ("onnxruntime", "negative-batch-dims", Layer.FRONTEND, "model is read"),
        (
            "onnxruntime",
            "size-through-bool",
            Layer.FRONTEND,
            "Shape inference",
        ),  # ConstantFolding cures it
        ("jax", "long-axis", Layer.TRACING, "interpreter"),
        ("jax", "constant-unsigned-start", Layer.PASS, "right without jit"),
        ("openvino", "no-indices", Layer.KERNEL, "after every pass"),  # a crash
        ("openvino", "shape-of-a-scalar", Layer.KERNEL, "after every pass"),
        ("openvino-onnx", "smaller-indices", Layer.FRONTEND, "converted"),
        ("openvino-jax", "two-cases", Layer.FRONTEND, "op by op"),
    ],
)
def test_no_pass_is_accused_of_another_layers_fault(pool, target, program, layer, words):
    blame = Bench(pool, target, program).blame()
    assert (blame.layer, blame.guilty_pass, blame.switch) == (layer, None, None)
    assert words in blame.evidence


@pytest.mark.parametrize(
    ("target", "program", "guilty", "words"),
    [
        ("openvino", "diagonal", "EliminateGather", "wrong after it"),
        ("openvino-onnx", "repeated-new-axis", "EliminateUnsqueezeGather", "wrong after it"),
        ("openvino", "doubles", "ConvertPrecision", "wrong after it"),
        ("openvino", "grouped-scales", "ConvertGatherToGatherCompressed", "can't be run that way"),
    ],
)
def test_openvinos_guilty_pass_is_the_one_after_which_the_model_is_wrong(
    pool, target, program, guilty, words
):
    blame = Bench(pool, target, program).blame()
    assert (blame.layer, blame.guilty_pass, blame.switch) == (Layer.PASS, guilty, None)
    assert words in blame.evidence


@pytest.mark.parametrize("target", ["onnxruntime", "jax", "openvino"])
def test_a_program_that_is_right_gets_no_blame(pool, target):
    assert Bench(pool, target, "right").blame() is None


def test_switches_add_up_and_leave_other_faults(pool):
    first, second = (Bench(pool, "onnxruntime", name) for name in ("expand-to-nothing", "signed-levels"))
    one, other = first.blame().switch, second.blame().switch
    assert not second.is_right(second.observe(one.apply(second.job)))
    for bench in (first, second):
        assert bench.is_right(bench.observe(one.apply(other.apply(bench.job))))


def test_a_writer_gives_no_blame(pool):
    assert StableHloWriter("jax", "jax", {}).blame(Bench(pool, "jax", "long-axis")) is None
    assert IrWriter("openvino", "openvino", {}).blame(Bench(pool, "openvino", "diagonal")) is None


@pytest.mark.parametrize(
    ("target", "op", "ending"),
    [
        ("onnxruntime", "Expand", "onnx.ai/onnx/operators/onnx__Expand.html"),
        ("onnxruntime", "GatherBlockQuantized", "ContribOperators.md#com.microsoft.GatherBlockQuantized"),
        ("openvino-onnx", "Gather", "onnx__Gather.html"),
        ("openvino", "FloorMod", "operation-specs/arithmetic/floormod-1.html"),
        ("openvino-jax", "jax.lax.select_n", "_autosummary/jax.lax.select_n.html"),
        ("jax", "jax.numpy.take", "_autosummary/jax.numpy.take.html"),
        ("jax", "stablehlo.gather", "stablehlo/spec#gather"),
    ],
)
def test_an_op_has_the_address_of_its_specification(target, op, ending):
    assert parse_target(target).specification(op).endswith(ending)
    assert parse_target(target).specification("NoSuchOp") is None
