import hashlib
import tracemalloc

import numpy as np
import pytest

from conformance.core import dtypes
from conformance.core.expectation import Answer
from conformance.ops import oracle
from conformance.specs import load_cases
from conformance.specs.values import data_patterns


def values(case, name):
    return case.program.input(name).tensor.values


def distinct(dtype, size):
    return data_patterns.generate(data_patterns.distinct, dtype, (size,))


@pytest.fixture
def indices(load):
    """The start indices of a gather of windows from a [5, 9] operand, whose extents are 8 and 5."""

    def indices(pattern, dtype="int64", count=40, attrs="mode: fill"):
        [case] = load(f"""
            name: a
            op: gather
            inputs:
              operand: {{shape: [5, 9], dtype: float32}}
              start_indices: {{shape: [{count}, 2], dtype: {dtype}, values: {pattern}}}
            attrs:
              dimension_numbers: {{offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [1, 0]}}
              slice_sizes: [1, 2]
              <<: {{{attrs}}}
        """)
        assert isinstance(oracle.expect(case.program), Answer)
        return values(case, "start_indices")

    return indices


ROOM = {
    "int8": 256,
    "uint8": 256,
    "float8_e4m3fn": 238,
    "float8_e5m2": 240,
    "float16": 61440,
    "bfloat16": 7680,
}


@pytest.mark.parametrize("dtype", [dtype for dtype in dtypes.ALL if dtype != "bool"])
def test_distinct_fills_the_room_that_a_dtype_has(dtype):
    size = ROOM.get(dtype, 65000)
    made = distinct(dtype, size).astype(np.complex128)
    assert np.unique(made).size == size
    assert np.isfinite(made).all()
    assert np.abs(made).max() < 2**24
    assert made[:200].all()


def test_distinct_floats_show_rounding_and_are_never_taken_for_it():
    made = distinct("float64", 5000)
    assert (made.astype(np.float32) == made).all()
    for narrow in ("float16", "bfloat16"):
        rounded = made.astype(dtypes.to_numpy(narrow)).astype(np.float64)
        assert np.isfinite(rounded).all()
        assert (rounded != made).all()
        assert np.unique(rounded[:512]).size == 512


def test_narrow_data_does_not_repeat_where_a_narrow_index_wraps():
    made = distinct("uint8", 1024)
    assert (made[:-256] != made[256:]).all()


def test_distinct_holds_across_inputs_and_a_constant_is_the_same_in_every_row(load):
    cases = load("""
        name: a
        op: onnx.Where
        matrix: {fed: [distinct, extremes]}
        sizes: [{n: 1}, {n: 3}]
        inputs:
          condition: {shape: [4], dtype: bool}
          X: {shape: [n, 4], dtype: int8, values: $fed}
          Y: {shape: [4], dtype: int8, constant: true}
    """)
    assert len({values(case, "Y").tobytes() for case in cases}) == 1
    assert len({*values(cases[1], "X").ravel(), *values(cases[1], "Y")}) == 16
    assert values(cases[0], "condition").sum() == 2


def test_extremes():
    def extremes(dtype):
        return data_patterns.generate(data_patterns.extremes, dtype, (32,)).tolist()

    assert {-(2**63), 2**63 - 1, 2**53 + 1, 2**32 + 1, 2**24 + 1} <= set(extremes("int64"))
    wanted = {"-0.0", "nan", "inf", "-inf", "5e-324", "16777217.0", "1.7976931348623157e+308"}
    assert wanted <= set(map(repr, extremes("float64")))


def test_generated_values_are_pinned(sample):
    made = b"".join(i.tensor.values.tobytes() for case in load_cases([sample]) for i in case.program.inputs)
    assert hashlib.sha256(made).hexdigest()[:16] == "c76040a46ce013cc"


@pytest.mark.parametrize("count", [2, 3, 4, 9, 100])
def test_in_range_covers_both_ends_in_no_order(count, indices):
    made = indices("in_range", count=count)
    assert made.min(axis=0).tolist() == [0, 0]
    assert made.max(axis=0).tolist() == [7, 4]
    for column in made.T.tolist():
        assert column not in (sorted(column), column[::-1])


def test_out_of_range_hits_each_components_edges_one_at_a_time(indices):
    made = indices("out_of_range")
    for column, n in zip(made.T.tolist(), (8, 5), strict=True):
        assert {-n - 1, -n, -1, 0, n - 1, n, -(2**63), 2**63 - 1, 2**31 + 1, 2**32 + 1} <= set(column)
    assert set(((made < 0) | (made >= (8, 5))).sum(axis=1)) == {0, 1}


def test_few_indices_get_the_nearest_edges(indices):
    assert indices("out_of_range", count=1).tolist() == [[8, 4]]
    assert {8, -1} <= set(indices("out_of_range", count=4)[:, 0])


@pytest.mark.parametrize("dtype", dtypes.INTEGERS)
def test_dtype_limits(dtype, indices):
    for column in indices("dtype_limits", dtype).T.tolist():
        assert (min(column), max(column)) == dtypes.integer_limits(dtype)


def test_negative_stays_within_one_wrap(indices):
    made = indices("negative")
    assert made.min(axis=0).tolist() == [-8, -5]
    assert made.max(axis=0).tolist() == [7, 4]
    assert (made == -1).any(axis=0).all()


@pytest.mark.parametrize(
    ("hints", "count"),
    [
        ("indices_are_sorted: true", 30),
        ("unique_indices: true", 20),
        ("indices_are_sorted: true, unique_indices: true", 8),
    ],
)
def test_in_range_keeps_the_hints_promises(hints, count, indices):
    assert indices("in_range", count=count, attrs=hints).max(axis=0).tolist() == [7, 4]


@pytest.mark.parametrize(
    "steps",
    [
        "{op: onnx.Transpose, args: [i], out: j}",
        "{op: onnx.Cast, args: [i], attrs: {to: f16}, out: f}, "
        "{op: onnx.Cast, args: [f], attrs: {to: i64}, out: j}",
        "{op: onnx.Neg, args: [i], out: j}",
        "{op: onnx.Add, args: [three, i], out: j}",
        "{op: onnx.Sub, args: [three, i], out: j}",
        "{op: onnx.Add, args: [any, i], out: j}",
    ],
)
def test_an_index_reaches_the_edges_through_other_steps(steps, load):
    [case] = load(f"""
        name: a
        matrix: {{last: [{{op: onnx.GatherND, args: [data, j]}}]}}
        inputs:
          data: {{shape: [3, 50], dtype: float32}}
          i: {{shape: [2, 2], dtype: int64}}
          three: {{dtype: int64, values: 3}}
          any: {{dtype: int64, shape: []}}
        steps: [{steps}, $last]
    """)
    arrived = oracle.infer(case.program)["j"].values
    assert arrived.min(axis=0).tolist() == [0, 0]
    assert arrived.max(axis=0).tolist() == [2, 49]


def test_an_index_suits_every_gather_that_it_feeds(load):
    [case] = load("""
        name: a
        inputs:
          long: {shape: [9], dtype: float32}
          short: {shape: [3], dtype: float32}
          table: {shape: [20], dtype: int32}
          i: {shape: [6], dtype: int32}
        steps:
          - {op: onnx.Gather, args: [table, i], out: j}
          - {op: onnx.Gather, args: [long, j], out: x}
          - {op: onnx.Gather, args: [short, j], out: y}
          - {op: onnx.Concat, args: [x, y], attrs: {axis: 0}}
    """)
    assert set(values(case, "table").tolist()) == {0, 1, 2}
    assert values(case, "i").max() == 19


@pytest.mark.parametrize("dtype", ["int8", "int32", "bfloat16", "float16", "float32"])
@pytest.mark.parametrize("op", ["onnx.Add", "onnx.Mul"])
def test_data_that_meets_arithmetic_keeps_it_exact(dtype, op, load):
    [case] = load(f"""
        name: a
        inputs:
          x: {{shape: [40, 9], dtype: {dtype}}}
          y: {{shape: [9], dtype: {dtype}}}
          i: {{shape: [30], dtype: int32}}
        steps:
          - {{op: onnx.Neg, args: [x], out: negated}}
          - {{op: onnx.Gather, args: [negated, i], out: rows}}
          - {{op: {op}, args: [rows, y], out: mixed}}
          - {{op: onnx.Relu, args: [mixed]}}
    """)
    assert isinstance(oracle.expect(case.program), Answer)
    assert set(np.sign(values(case, "x").astype(float)).ravel()) == {-1, 1}


def test_loading_makes_no_large_tensor(load):
    tracemalloc.start()
    try:
        cases = load("""
            name: a
            op: onnx.Gather
            matrix:
              indices: [in_range, negative, out_of_range]
              include: [{indices: out_of_range, expect: reject}]
            inputs:
              data: {shape: [100000, 1000], dtype: float32}
              indices: {shape: [10000], dtype: int64, values: $indices}
            expect: $expect
        """)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(cases) == 3
    assert peak < 20e6
