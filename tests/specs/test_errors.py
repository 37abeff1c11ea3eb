import pytest

from benchmarks.fuzz_loader import SAMPLES, try_one

GOOD = """\
cases:
  - name: a
    op: onnx.Gather
    matrix: {dtype: [int8, float16], k: [1, 2, 3]}
    inputs:
      data: {dtype: $dtype, values: [1, 2, 3]}
      indices: {dtype: int64, shape: [2], values: 1}
    attrs: {axis: 0}
"""
LAST = "attrs: {axis: 0}"


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("inputs:", "input:", 5, "cases[0].input: unknown key 'input'; did you mean 'inputs'?"),
        ("attrs:", "atrs:", 8, "did you mean 'attrs'?"),
        ("name:", "nmae:", 2, "did you mean 'name'?"),
        ("cases:", "format: 2\ncases:", 1, "this release reads format 1"),
        ("{axis: 0}", "{opset: 1}\n    context: select-before", 9, "there is no onnx.Where"),
        ("cases:", "case:", 1, "did you mean 'cases'?"),
        ("axis", "axes", 8, "cases[0].attrs.axes: unknown key 'axes'; did you mean 'axis'?"),
        ("axis: 0", "axis: first", 8, "attrs.axis: expected an integer, got 'first'"),
        ("axis: 0", "axis: 0, axis: 0", 8, "repeated key; it is already on line 8"),
        ("indices:", "index:", 7, "onnx.Gather input 'index'"),
        ("dtype: int64", "dtyp: int64", 7, "did you mean 'dtype'?"),
        ("dtype: int64, ", "", 7, "inputs.indices: missing key 'dtype'"),
        ("float16]", "flaot16]", 4, "matrix.dtype[1]: unknown dtype 'flaot16'"),
        ("onnx.Gather", "onnx.Gahter", 3, "did you mean 'onnx.Gather'?"),
        ("onnx.Gather", "take", 3, "did you mean 'jax.numpy.take'?"),
        ("$dtype", "$dtpye", 6, "unknown axis '$dtpye'; did you mean '$dtype'?"),
        ("$dtype", "$dtype.name", 6, "in $dtype: unknown key 'name'"),
        ("values: [1, 2, 3]", "values: [[1, 2], [3]]", 6, "values[1]: ragged values: a list of 1 here"),
        ("values: [1, 2, 3]", "values: [1, 200]", 6, "values[1]: int8 can't hold 200"),
        ("values: [1, 2, 3]", "values: [1, 1.5]", 6, "int8 can't hold 1.5"),
        ("$dtype, values: [1, 2, 3]", "f16, values: [1, 1e5]", 6, "it would become inf"),
        ("$dtype, values: [1, 2, 3]", "f16, values: [1, 1e-9]", 6, "it would become 0.0"),
        ("$dtype, values: [1, 2, 3]", "f64, values: [1, 1e999]", 6, "it would become inf"),
        ("values: [1, 2, 3]", "shape: [3], values: negative", 6, "negative is for indices"),
        ("values: 1}", "values: inrange}", 7, "did you mean 'in_range'?"),
        ("values: 1}", "values: [0, 1, 2]}", 7, "3 values don't fit shape [2]"),
        ("values: 1}", "dynamic: [1]}", 7, "expected an axis of a rank-1 input, got 1"),
        ("values: 1}", "count: 2}", 7, "takes one indices"),
        ("shape: [2], values: 1", "constant: true", 7, "needs `shape`"),
        ("[2]", "(2, 1, 1)", 7, "indices.shape: a Python tuple"),
        ("[2]", "[-2]", 7, "shape[0]: expected a size of 0 or more"),
        ("[2]", "[n]", 7, "the dimension n needs `sizes`"),
        ("[2]", "[100000, 100000]", 7, "past the limit of 4 GiB"),
        ("[2], values: 1", "[400000000], count: 20", 5, "together they are past the limit of 16 GiB"),
        ("    op", "\top", 3, "a tab in the indentation"),
        ("name: a", "name: ../a", 2, "a name can't hold"),
        ("name: a", "name: !!python/name:math.pi a", 2, "only plain data is"),
        ("name: a", "name: *a", 2, "needs an anchor &a"),
        ("name: a", "name: \x07", 2, "control character U+0007"),
        ("k: [1, 2, 3]", "k: 1", 4, "expected a list of the axis's values, got 1"),
        ("k: [1, 2, 3]", "k: [1, 1]", 4, "two rows have the id spec/a[dtype=int8,k=1]"),
        ("k: [1, 2, 3]", "exclude: [{dtype: int9}]", 4, "did you mean 'int8'?"),
        ("k: [1, 2, 3]", "exclude: [{dtype: [int8, f16]}]", 4, "`exclude` leaves no rows"),
        ("k: [1, 2, 3]", "k: [1], include: [{k: 2}]", 6, "a row that has no value for $dtype"),
        ("[int8, float16]", "[$dtype]", 4, "$dtype is defined in terms of itself"),
        ("axis: 0", "axis: 1", 3, "must refuse this program: axis-range"),
        ("values: 1}", "values: out_of_range}", 3, "must refuse this program: index-range"),
        (LAST, "expect: reject", 8, "the program is valid"),
        (LAST, "expect: undefined", 8, "the program is valid"),
        (LAST, "expect: {values: [2, 3]}", 8, "disagrees in 1 of 2 elements; at [1] it gives 2, not 3"),
        (LAST, "expect: {values: 2}", 8, "has shape [2], not []"),
        (LAST, "attrs: {axis: 1}\n    expect: {reject: index-type}", 9, "the program breaks axis-range"),
        (LAST, "attrs: {axis: 1}\n    expect: {reject: axis-rnage}", 9, "did you mean 'axis-range'?"),
        (LAST, "tolerance: {atol: -1}", 8, "tolerance.atol: expected greater than or equal to 0"),
        (LAST, "tolerance: {by_dtype: {f32: {upl: 1}}}", 8, "did you mean 'ulp'?"),
        (LAST, "tolerance: {by_dtype: {int8: {ulp: 1}}}", 8, "a tolerance is for floats"),
        (LAST, "tier: smok", 8, "did you mean 'smoke'?"),
        (LAST, "sizes: [{k: 1}]", 8, "k is both a dimension and an axis"),
        (LAST, f"{LAST}\n  - name: a", 9, "repeated name 'a'; it is already on line 2"),
    ],
)
def test_one_mistake_gives_one_message_with_its_line(old, new, line, message, problems):
    assert old in GOOD
    [found] = problems(GOOD.replace(old, new))
    assert found.startswith(f"spec.yaml:{line}: ")
    assert message in found


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "spec.yaml:1: the file is empty"),
        (b"# nothing\n", "spec.yaml:1: the file is empty"),
        (b"```yaml\ncases: []", "remove the Markdown code fence"),
        ("tier:\xa0smoke\ncases: []".encode(), "no-break space"),
        (b"cases: []", "spec.yaml:1: cases: the list is empty"),
        (b"- name: a", "spec.yaml:1: expected a mapping with a `cases` list, got a list"),
        (b"\n# caf\xe9 au lait\n", "spec.yaml:2: byte 0xE9 is not valid utf-8"),
        (b"cases:\n  - {name: a\n", "not valid YAML"),
    ],
)
def test_files_that_hold_no_cases(data, message, problems):
    [found] = problems(data)
    assert message in found


def test_all_of_a_files_mistakes_come_at_once(problems):
    first = GOOD.replace("$dtype", "f33").replace("[2]", "2").replace("axis", "axs") + "    tolerence: {}\n"
    second = GOOD.removeprefix("cases:\n").replace("name: a", "name: b").replace("axis: 0", "axis: 3")
    assert [int(line.split(":")[1]) for line in problems(first + second)] == [6, 7, 8, 9, 11]


def test_nested_attributes_are_located(problems, sample):
    text = sample.read_text(encoding="utf-8").replace("{offset_dims: [],", "{ofset_dims: [],")
    assert problems(text) == [
        "spec.yaml:5: definitions.points.dimension_numbers.ofset_dims: "
        "unknown key 'ofset_dims'; did you mean 'offset_dims'?"
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("args: [sum]", "args: [summ]", "did you mean 'sum'?"),
        ("args: [sum]", "args: [sum, sum]", "onnx.Relu takes (X), got 2 args"),
        ("args: [sum]", "args: [sum], out: table", "'table' already names an input"),
        ("[picked, bias]", "[picked, picked]", "inputs.bias: the last step's result doesn't depend on it"),
        ("vmap: [0, 1]", "vmap: [0]", "for each of the 2 args"),
        ("vmap: [0, 1]", "vmap: [0, 0]", "the oracle can't judge this program"),
    ],
)
def test_mistakes_in_steps(old, new, message, problems, sample):
    [found] = problems(sample.read_text(encoding="utf-8").replace(old, new))
    assert message in found


def axes(count, length):
    return ", ".join(f"a{i}: {list(range(length))}" for i in range(count))


ALIAS_BOMB = "definitions:\n  - &a0 [1]\n" + "".join(f"  - &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))
AXIS_BOMB = "dtype: [$a0], a25: [1], " + ", ".join(f"a{i}: [[$a{i + 1}, $a{i + 1}]]" for i in range(25))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param(ALIAS_BOMB + GOOD, "2,000,000 values", id="aliases"),
        pytest.param(GOOD.replace("dtype: [int8, float16]", AXIS_BOMB), "2,000,000 values", id="axes"),
        pytest.param("cases: " + "[" * 100_000, "64 levels", id="nesting"),
        pytest.param(GOOD.replace("k: [1, 2, 3]", axes(30, 10)), "250,000", id="cases"),
        pytest.param(
            GOOD.replace("k: [1, 2, 3]", axes(9, 20)) + "    combine: pairwise", "pairs", id="pairs"
        ),
    ],
)
def test_limits(text, limit, problems):
    [found] = problems(text)
    assert "limit" in found
    assert limit in found


def test_damaged_files_never_give_a_traceback(tmp_path):
    samples = [path.read_text(encoding="utf-8") for path in SAMPLES]
    loaded = [try_one(samples, seed, tmp_path / "spec.yaml") for seed in range(200)]
    assert any(loaded)
    assert not all(loaded)


def test_a_no_break_space_is_named_lines_before_the_syntax_error(problems):
    [found] = problems("description:\xa0pasted\n\n\ncases: []")
    assert found.endswith("line 1 has a no-break space after its key")


@pytest.mark.parametrize(
    "op",
    [
        "onnx.ScatterND",
        "scatter_add",
        "openvino.ScatterUpdate",
        "jax.lax.dynamic_update_slice",
        "DynamicUpdateSlice",
    ],
)
@pytest.mark.parametrize("form", ["op: {}", "steps: [{{op: {}, args: [data]}}]"])
def test_a_scatter_is_said_not_to_be_covered(problems, op, form):
    (problem,) = problems(f"name: a\n{form.format(op)}\ninputs: {{data: {{dtype: float32, shape: [2]}}}}")
    assert "scatter isn't covered" in problem
    assert "did you mean" not in problem


@pytest.mark.parametrize("name", ["model.onnx", "model.xml", "model.mlir"])
def test_a_model_in_place_of_a_spec_points_to_check(cli, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(b"\x08\x07\xff")
    ran = cli("run", name)
    assert ran.exit_code == 2
    assert f"this is a model, not a spec; try `conformance check {name}`" in ran.output
