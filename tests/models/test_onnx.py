from pathlib import Path

import numpy as np
import pytest

import conformance
from tests.models.models import entries, imported, loaded, lookup, parsed, rows, saved, verdicts

FAMILY = """
g (float[batch,5,4] x, int32[batch,5,2] picks, int64[batch,3,1] tuples, bool[batch,1,4] mask, float16[7,2] h)
  => (float[?,?,?] a, float[?,?,?] b, float[?,?,?] c, float16[?,?] d) {
  [elements] a = GatherElements<axis = -1>(x, picks)
  [tuples] b = GatherND<batch_dims = 1>(x, tuples)
  zero = Constant<value = float {0}>()
  [masked] c = Where(mask, x, zero)
  fixed = Constant<value = int64[3] {6, -2, 0}>()
  [fixed] d = Gather(h, fixed)
}
"""

NESTED = """
g (float[4,6] x, bool flag, int64 trips, int64[3,2] steps) => (float[?,?] y) {
  two = Constant<value = int64[2] {5, 1}>()
  [choose] y = If(flag) <
    then_branch = t () => (float[?,?] p) { [in_then] p = Gather<axis = 1>(x, two) },
    else_branch = e () => (float[?,?] q) { [call] q = local.outer<along = 0>(x) }
  >
  [repeat] z, each = Loop(trips, flag, x) <
    body = b (int64 i, bool go, float[?,?] state) => (bool more, float[?,?] next, float[?] row) {
      more = Identity(go)
      next = Relu(state)
      [in_loop] row = Gather(state, i)
    }
  >
  [sweep] w = Scan(steps) <
    num_scan_inputs = 1,
    body = s (int64[?] step) => (float[?,?] out) { [in_scan] out = Gather(z, step) }
  >
}
<domain: "local", opset_import: ["": 17, "local": 1]>
outer <along> (data) => (out) { [inner_call] out = local.inner<dim: int = @along>(data) }
<domain: "local", opset_import: ["": 17]>
inner <dim> (data) => (out) {
  three = Constant<value = int64[3] {3, 0, 2}>()
  [in_function] out = Gather<axis: int = @dim>(data, three)
}
"""


def test_attributes_dtypes_constants_and_dynamic_axes_are_kept():
    found = entries(imported(parsed(FAMILY, opset=16), sizes={"batch": 3}).text)
    assert {name: (entry["op"], entry["attrs"]) for name, entry in found.items()} == {
        "elements": ("onnx.GatherElements", {"axis": -1, "opset": 16}),
        "tuples": ("onnx.GatherND", {"batch_dims": 1, "opset": 16}),
        "masked": ("onnx.Where", {"opset": 16}),
        "fixed": ("onnx.Gather", {"opset": 16}),
    }
    assert found["elements"]["sizes"] == {"batch": 3}
    assert found["elements"]["inputs"] == {
        "data": {"dtype": "float32", "shape": ["batch", 5, 4]},
        "indices": {"dtype": "int32", "shape": ["batch", 5, 2], "values": "$indices"},
    }
    assert found["masked"]["inputs"]["Y"] == {"dtype": "float32", "shape": [], "constant": True}
    assert found["fixed"]["inputs"]["data"]["dtype"] == "float16"
    assert found["fixed"]["inputs"]["indices"]["constant"]
    assert rows(found["fixed"])["model"] == [6, -2, 0]


def test_subgraphs_and_functions_are_entered():
    spec = imported(parsed(NESTED))
    found = entries(spec.text)
    assert not spec.skipped
    assert {name: entry["inputs"]["indices"]["shape"] for name, entry in found.items()} == {
        "choose.then_branch.in_then": [2],
        "choose.else_branch.call.inner_call.in_function": [3],
        "repeat.in_loop": [],
        "sweep.in_scan": [2],
    }
    assert all(entry["inputs"]["data"]["shape"] == [4, 6] for entry in found.values())
    assert rows(found["choose.then_branch.in_then"])["model"] == [5, 1]
    assert found["choose.else_branch.call.inner_call.in_function"]["attrs"]["axis"] == 0
    assert found["repeat.in_loop"]["description"] == "From repeat/in_loop in model.onnx."


def test_the_cases_pass_on_onnx_runtime():
    cases = [*imported(parsed(FAMILY)).cases, *imported(parsed(NESTED)).cases]
    assert verdicts(cases, "onnxruntime") == {"pass"}


@pytest.mark.parametrize("indices", [None, np.int64(2), np.array([2, 3])])
def test_both_ends_of_the_axis_are_reached_from_both_sides_and_no_row_repeats(indices):
    cases = loaded(imported(lookup(indices=indices)).text)
    tried = [tuple(case.program.inputs[1].tensor.values.ravel().tolist()) for case in cases]
    assert {-6, -1, 0, 5} <= {index for row in tried for index in row} <= set(range(-6, 6))
    assert len(set(tried)) == len(tried)


def test_an_opset_without_negative_indices_gets_none():
    model = lookup()
    model.opset_import[0].version = 9
    assert list(rows(entries(imported(model).text)["lookup"])) == ["in_range"]


def test_shapes_are_followed_through_a_computed_reshape():
    text = """g (float[batch,length,12] x) => (float[?,?,?] y) {
      shape = Shape(x)
      [size] lead = Gather(shape, first_two)
      new = Concat<axis = 0>(lead, heads)
      split = Reshape(x, new)
      [head] y = Gather<axis = 2>(split, last)
    }"""
    model = parsed(text, first_two=[0, 1], heads=[3, -1], last=-1)
    assert entries(imported(model).text)["head"]["inputs"]["data"]["shape"] == ["batch", "length", 3, 4]


def test_shapes_are_followed_through_a_boolean_mask():
    text = """g (float[batch,4] x, float[batch,4,9] table) => (float[?,?] y) {
      mask = GreaterOrEqual(x, x)
      found = NonZero(mask)
      tuples = Transpose(found)
      [masked] y = GatherND(table, tuples)
      shape = Shape(y)
      zeros = ConstantOfShape(shape)
      [after] z = Gather<axis = 1>(zeros, last)
    }"""
    found = entries(imported(parsed(text, opset=15, last=-1)).text)
    assert found["masked"]["inputs"]["indices"]["shape"] == ["n", 2]
    assert found["after"]["inputs"]["data"]["shape"] == ["n", 9]


def test_equal_nodes_share_an_entry_that_names_them():
    text = "g (float[4] x, int64[2] i) => (float[2] b) { [one] a = Gather(x, i) [two] b = Gather(x, i) }"
    (entry,) = entries(imported(parsed(text)).text).values()
    assert entry["description"] == "From one in model.onnx. Also stands for two."


def test_a_huge_table_is_scaled_down_unless_told_not_to():
    model = lookup(table=np.full((40_000, 64), 0.71875, np.float32))
    small, whole = imported(model), imported(model, full_size=True)
    assert small.scaled == ("lookup: Scaled down from [40000,64] to [16384,64].",)
    assert "Scaled down from [40000,64]" in small.cases[0].description
    assert (whole.scaled, entries(whole.text)["lookup"]["inputs"]["data"]["shape"]) == ((), [40_000, 64])


def test_scaling_keeps_constant_indices_in_range():
    model = lookup(table=np.zeros((40_000, 64), np.float32), indices=np.array([30_000, -5]))
    entry = entries(imported(model).text)["lookup"]
    assert rows(entry)["model"] == [30_000, -5]
    assert 30_000 < entry["inputs"]["data"]["shape"][0] < 40_000


@pytest.mark.parametrize("dtype", [np.float32, np.int64])
def test_no_weights_are_copied_however_few(dtype):
    text = imported(lookup(table=np.full((2, 2), 71875, dtype))).text
    assert "71875" not in text
    assert entries(text)["lookup"]["inputs"]["data"]["constant"]


def test_external_data_gives_the_indices_and_may_be_absent():
    Path("models").mkdir()
    options = {"save_as_external_data": True, "location": "weights.bin", "size_threshold": 0}
    path = saved(lookup(indices=np.array([4, 1, -3])), "models/m.onnx", **options)
    assert rows(entries(conformance.import_model(path).text)["lookup"])["model"] == [4, 1, -3]
    Path("models/weights.bin").unlink()
    entry = entries(conformance.import_model(path).text)["lookup"]
    assert "model" not in rows(entry)
    assert "couldn't be read" in entry["description"]


def test_strings_and_a_quantised_table_are_imported_and_its_scales_are_scaled_down_with_it():
    text = """g (string[4] words, int64[2] i, uint8[50000,2048] table, float16[50000,128] scales)
      => (string[2] a) {
      [text] a = Gather(words, i)
      [embed] b = com.microsoft.GatherBlockQuantized<block_size = 32>(table, i, scales, "")
    }"""
    spec = imported(parsed(text))
    found = entries(spec.text)
    assert not spec.skipped
    assert found["text"]["inputs"]["data"]["dtype"] == "string"
    shapes = {name: item["shape"] for name, item in found["embed"]["inputs"].items()}
    assert shapes == {"data": [1024, 1024], "indices": [2], "scales": [1024, 64]}


def test_what_is_skipped_is_listed_with_the_reason():
    text = """g (float[4] x, int64[2] i, float8e5m2fnuz[4] odd, float[2] reals) => (float[2] a) {
      [fine] a = Gather(x, i)
      [rare] b = Gather(odd, i)
      [custom] c = com.microsoft.GatherND(x, i)
      [opaque] d = com.microsoft.Mystery(x)
      [lost] e = Gather(d, i)
      [axis] f = Gather<axis = 3>(x, i)
      [loop] h = local.again(x)
    }
    <domain: "local", opset_import: ["": 17, "local": 1]>
    again (x) => (y) { [self] y = local.again(x) }"""
    spec = imported(parsed(text))
    reasons = dict(line.split(": ", 1) for line in spec.skipped)
    assert reasons.pop("axis").startswith("it is invalid")
    assert reasons == {
        "rare": "specs have no dtype float8_e5m2fnuz",
        "custom": "specs have no op com.microsoft.GatherND",
        "lost": "an input's type is unknown, from opaque (Mystery) on",
        "loop/self": "the function again calls itself",
    }
    assert all(f"# Skipped {line}\n" in spec.text for line in spec.skipped)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "$indices",
            "${x}",
            "a: [b, {c",
            "# no",
            "'\"",
            "*alias",
            "!!python/none",
            "---",
            "<<",
            "a@b::c\\d",
        ),
        *("null", "1e5", "nan", "true", "indices", "id", "include", "größe", "名前", "(", "x" * 1000),
        *("two\nlines", "a\u2028b\x85c", "\x1b[31m", " "),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_the_names_of_nodes_and_axes_stay_text(text):
    model = lookup(name=text, dimension=text)
    unknown = model.graph.node.add(op_type="GatherOdd", name=text, input=["table"], output=["z"])
    spec = imported(model)
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    assert spec.skipped == (f"{shown}: specs have no op onnx.{unknown.op_type}",)
    assert [case.description for case in loaded(spec.text)] == [f"From {shown} in model.onnx."] * len(
        spec.cases
    )
    assert all(case.program.inputs[1].dynamic for case in loaded(spec.text))


def test_nodes_whose_names_come_out_alike_get_different_ids():
    text = "g (float[4] x, int64[2] i, int64[3] j) => (float[3] b) { a = Gather(x, i) b = Gather(x, j) }"
    model = parsed(text)
    model.graph.node[0].name, model.graph.node[1].name = "a b", "A$b"
    assert list(entries(imported(model).text)) == ["a_b", "A_b-2"]


@pytest.mark.downloads
def test_minilm(import_command):
    from huggingface_hub import hf_hub_download

    result = import_command(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))
    assert "Gathers and selects: 52, distinct: 8" in result.output
    assert "skipped: 0" in result.output
    words = entries(Path("spec.yaml").read_text())["embeddings.word_embeddings.Gather"]
    assert words["inputs"]["indices"]["shape"] == ["batch_size", "sequence_length"]
    assert "Scaled down from [30522,384]" in words["description"]
    cases = conformance.load_cases("spec.yaml")
    assert verdicts(cases, "jax", "onnxruntime", "openvino", "openvino-onnx") == {"pass"}
