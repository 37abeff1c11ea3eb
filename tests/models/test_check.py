"""`conformance check` on small whole models. Where it matters, the truth comes from running the model."""

import json
from pathlib import Path

import numpy as np
import onnx
import onnxruntime as ort
import pytest

import conformance
from tests.models.models import entries, lookup, parsed, saved

RANGE_BUG = "onnxruntime-gather-range-1c285f"
CACHE = np.arange(64, dtype=np.float32).reshape(16, 4) / 64
LAST_ROWS = """
g (float[n,4] cache, int64 k, int64[16] order, int64[2] columns) => (float[?,?] out, float[2,4] other{more})
{{
  [before] shuffled = Gather(cache, order)
  start = Neg(k)
  [count] rows = Range(start, zero, one)
  [last] picked = Gather(shuffled, rows)
  [after] narrow = Gather<axis = 1>(picked, columns)
  out = Tanh(narrow)
  [beside] other = Gather(shuffled, columns)
}}"""


def last_rows(more=""):
    return parsed(LAST_ROWS.format(more=more), zero=np.int64(0), one=np.int64(1))


def feed_for(k, length=16):
    order = np.arange(16)[::-1] % length
    return {"cache": CACHE[:length], "k": np.array(k), "order": order, "columns": np.array([1, 0])}


def run_directly(path, feed, *, optimise=True):
    options = ort.SessionOptions()
    if not optimise:
        options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    return ort.InferenceSession(str(path), options).run(None, feed)[0]


@pytest.fixture
def check(cli):
    def invoke(model, *args, target="onnxruntime"):
        path = saved(model) if isinstance(model, onnx.ModelProto) else model
        done = cli("check", path, *(["-t", target] if target else []), "--jobs", 1, "--out", "out", *args)
        stored = Path("out/check.json")
        return done, json.loads(stored.read_text())["nodes"] if stored.exists() else []

    return invoke


def statuses(nodes):
    return {node["node"]: node["status"] for node in nodes}


def test_only_the_node_that_goes_wrong_is_unsafe_and_a_fix_keeps_the_answers(check):
    done, nodes = check(last_rows(), "--fix", "fixed.onnx")
    assert run_directly("model.onnx", feed_for(3)).shape == (0, 2)
    assert statuses(nodes) == {"before": "safe", "last": "unsafe", "after": "safe", "beside": "safe"}
    (node,) = (each for each in nodes if each["bug"])
    assert (node["op"], node["bug"], node["nodes_needed"]) == ("Gather", RANGE_BUG, ["count", "last"])
    assert "GatherToSliceFusion" in node["workaround"]
    assert node["releases"]["1.17.3"] == "present"
    assert RANGE_BUG in done.stdout
    assert "model.html" in Path("out/index.html").read_text()

    assert done.exit_code == 0  # that of the fixed model
    assert set(statuses(json.loads(Path("out/fixed/check.json").read_text())["nodes"]).values()) == {"safe"}
    onnx.checker.check_model("fixed.onnx", full_check=True)
    for feed in (feed_for(3), feed_for(5, length=9)):
        assert np.array_equal(
            run_directly("fixed.onnx", feed), run_directly("model.onnx", feed, optimise=False)
        )


def test_the_default_targets_read_the_format_and_an_unsafe_node_fails_the_command(check):
    done, nodes = check(last_rows(), target=None)
    assert done.exit_code == 1
    assert {each["target"] for each in nodes} == {"onnxruntime", "openvino-onnx"}
    assert [each["target"] for each in nodes if each["status"] == "unsafe"] == ["onnxruntime"]


def test_an_old_opset_and_a_dropout_hide_no_neighbour(check):
    text = """g (float[16,4] cache, int64 k) => (float[?,4] out) {
      rows = Range(k, zero, one)
      same = Identity(rows)
      kept = Dropout(cache)
      [last] out = Gather(kept, same)
    }"""
    _, (node,) = check(parsed(text, opset=12, zero=np.int64(0), one=np.int64(1)))
    assert run_directly("model.onnx", {"cache": CACHE, "k": np.array(-2)}).shape == (0, 4)
    assert (node["status"], node["bug"]) == ("unsafe", RANGE_BUG)
    assert node["reason"].startswith("when k is -")


def test_a_huge_table_keeps_its_reshape(check):
    text = """g (int64[3] ids) => (float[3,64] y) {
      wide = Cast<to = 1>(stored)
      scaled = Mul(wide, scale)
      table = Reshape(scaled, shape)
      [pick] y = Gather(table, ids)
    }"""
    stored, scale = np.ones((2000, 16, 64), np.int8), np.full((2000, 16, 1), 0.1, np.float32)
    _, (node,) = check(parsed(text, stored=stored, scale=scale, shape=[32000, 64]))
    assert (node["status"], node["neighbours"], node["left_out"]) == ("safe", 3, [])


def test_a_second_consumer_that_stops_the_pass_makes_the_node_safe(check):
    done, nodes = check(last_rows(", int64[?] rows"))
    assert run_directly("model.onnx", feed_for(3)).shape == (3, 2)
    assert (done.exit_code, set(statuses(nodes).values())) == (0, {"safe"})


def test_a_negative_bound_that_another_op_may_never_make_is_only_a_condition(check):
    text = """g (float[16,4] cache, float[3] scores) => (float[?,4] a, float[?,4] b) {
      best = ArgMax<keepdims = 0>(scores)
      from_best = Range(best, end, one)
      [position] a = Gather(cache, from_best)
      half = Div(best, two)
      from_half = Range(half, end, one)
      [unknown] b = Gather(cache, from_half)
    }"""
    done, nodes = check(parsed(text, end=np.int64(4), one=np.int64(1), two=np.int64(2)))
    assert (done.exit_code, statuses(nodes)) == (0, {"position": "safe", "unknown": "conditional"})


def test_an_unusual_number_is_a_condition_unless_it_is_ruled_out_or_fed(check):
    text = """g (bool[2] c, float[2] x, int32[2] n) => (float[2] a, float[2] b) {
      [any] a = Where(c, x, one)
      whole = Cast<to = 1>(n)
      [counted] b = Where(c, whole, one)
    }"""
    model = parsed(text, one=np.float32(1))
    done, nodes = check(model)
    assert (done.exit_code, statuses(nodes)) == (0, {"any": "conditional", "counted": "safe"})
    assert "-0.0" in nodes[0]["reason"]
    np.savez("feed.npz", c=[True, False], x=[-0.0, 2.5], n=[1, 2])
    done, nodes = check(model, "--feed", "feed.npz")
    assert (done.exit_code, statuses(nodes)) == (1, {"any": "unsafe", "counted": "safe"})
    assert nodes[0]["reason"].startswith("on the feed")


def test_a_feed_mends_a_rank_that_inference_lost(check):
    text = """g (float[6] x, float[n] sizes, int64[2] i) => (float[?,?] y) {
      positive = Greater(sizes, zero)
      kept = Compress(sizes, positive)
      shape = Cast<to = 7>(kept)
      table = Reshape(x, shape)
      [pick] y = Gather(table, i)
    }"""
    model = parsed(text, zero=np.float32(0))
    done, (node,) = check(model)
    assert (done.exit_code, node["status"]) == (0, "untested")
    assert "rank is unknown" in node["reason"]
    assert "Not checked: 1 Compress." in done.stdout
    np.savez("feed.npz", x=np.arange(6.0), sizes=[3, 0, 2], i=[2, 0])
    assert statuses(check(model, "--feed", "feed.npz")[1]) == {"pick": "safe"}


@pytest.mark.parametrize(
    ("arrays", "words"),
    [
        ({"tokens": [1]}, "has the arrays tokens, and the model takes ids"),
        ({"ids": [[1]]}, "has the shape [1,1], and the model takes [?]"),
        ({"ids": [0.5]}, "don't fit the model's int64"),
        ({"ids": np.array([{}])}, "isn't a file of plain arrays"),
    ],
)
def test_a_feed_that_does_not_suit_the_model_is_refused(check, arrays, words):
    np.savez("feed.npz", **arrays)
    done, _ = check(lookup(), "--feed", "feed.npz")
    assert done.exit_code == 2
    assert words in done.stderr


@pytest.mark.parametrize(("largest", "status"), [(7, "safe"), (3e5, "unsafe")])
def test_rounding_is_judged_on_the_models_own_weights(check, largest, status):
    table = np.ones((3000, 400), np.float32)
    table[1234, 56] = largest
    _, (node,) = check(lookup(table=table), target="openvino-onnx:ir=fp16")
    assert node["status"] == status
    assert ("300000" in node["reason"]) == (status == "unsafe")


def test_a_fault_among_the_neighbours_goes_to_the_gather_that_it_feeds(check):
    text = """g (int8[4,4] stored, int64[2] i, int64[1] j) => (float[1,8] y) {
      [widen] wide = DequantizeLinear(stored, scale)
      [fold] table = Reshape(wide, shape)
      [first] rows = Gather(table, i)
      [second] y = Gather(rows, j)
    }"""
    _, nodes = check(parsed(text, scale=np.float32(0.1), shape=[2, 8]), "--fix", "fixed.onnx")
    feed = {"stored": np.full((4, 4), -3, np.int8), "i": np.array([0, 1]), "j": np.array([0])}
    assert not run_directly("model.onnx", feed).any()
    assert statuses(nodes) == {"first": "unsafe", "second": "safe"}
    assert nodes[0]["nodes_needed"] == ["widen", "fold"]
    assert np.array_equal(run_directly("fixed.onnx", feed), run_directly("model.onnx", feed, optimise=False))


def test_scatters_are_counted_by_every_front_and_a_nodes_name_stays_text(check, import_command):
    text = """g (float[4] x, int64[1,1] i, float[1] new) => (float[1,1] y) {
      a = ScatterND(x, i, new)
      b = ScatterND(a, i, new)
      y = Gather(b, i)
    }"""
    model = parsed(text)
    model.graph.node[2].name = "<script>alert(1)</script>"
    done, _ = check(model)
    assert "Not checked: 2 ScatterND." in done.stdout
    assert "Not checked: 2 ScatterND." in import_command("model.onnx").stdout
    assert conformance.import_model("model.onnx").unchecked == {"ScatterND": 2}
    page = Path("out/model.html").read_text()
    assert "2 ScatterND" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page


def test_a_fix_replaces_no_file_unasked(check):
    Path("mine.onnx").write_text("mine")
    for name, words in (("mine.onnx", "exists"), ("model.onnx", "the model itself")):
        done, _ = check(lookup(), "--fix", name)
        assert (done.exit_code, words in done.stderr) == (2, True)
    assert Path("mine.onnx").read_text() == "mine"


def test_an_import_in_context_shows_the_bug_and_holds_no_weights(import_command):
    alone = conformance.import_model(saved(last_rows()))
    assert conformance.run_cases(alone.cases, targets="onnxruntime", jobs=1).failures == ()
    import_command("model.onnx", "--context")
    run = conformance.run_cases(conformance.load_cases("spec.yaml"), targets="onnxruntime", jobs=1)
    assert [bug.id for bug in run.bugs] == [RANGE_BUG]

    table = np.array([[4242, 1], [2, 3]], np.int32)
    (entry,) = entries(conformance.import_model(saved(lookup(table=table)), context=True).text).values()
    assert entry["inputs"]["data"] == {"dtype": "int32", "shape": [2, 2], "constant": True}


def test_openvino_ir_is_checked_on_openvino(check):
    import openvino as ov
    import openvino.opset13 as ops

    data, index = ops.parameter([3], np.float32), ops.parameter([], np.int64)
    picked = ops.gather(data, index, 0, name="pick")
    model = ov.Model([ops.tanh(ops.add(picked, np.array([3], np.float32)))], [data, index])
    ov.save_model(model, "model.xml", compress_to_fp16=False)
    assert ov.compile_model("model.xml", "CPU")([np.ones(3, np.float32), np.array(0)])[0].shape == ()
    done, (node,) = check("model.xml", target=None)
    assert (done.exit_code, node["node"], node["target"]) == (1, "pick", "openvino")
    assert node["bug"] == "openvino-add-gather-b4ebc2"
    assert node["workaround"].endswith("', which Add reads, at run time.")


def test_a_jax_function_is_checked_at_the_call_that_its_author_wrote(check):
    Path("net.py").write_text(
        "import jax.numpy as jnp\n"
        "def forward(x, i):\n"
        "    first = jnp.where(x > 0, x, 1.0)\n"
        "    return jnp.tanh(first[i])\n"
    )
    done, nodes = check("net.py:forward", "--input", "float32[300]", "--input", "int8[4]", target=None)
    assert done.exit_code == 1
    assert [(each["place"], each["status"]) for each in nodes] == [
        ("net.py:3", "safe"),
        ("net.py:4", "unsafe"),
    ]


def test_a_lone_index_is_tried_where_its_dtype_overflows_and_the_window_still_fits(check):
    Path("net.py").write_text("import jax\nforward = lambda x, i: jax.lax.dynamic_slice(x, (i,), (4,))\n")
    _, (node,) = check("net.py:forward", "--input", "float32[200]", "--input", "int8[]", target=None)
    assert (node["status"], node["bug"]) == ("unsafe", "jax-dynamic-slice-narrow-index-32bde7")


@pytest.mark.downloads
def test_minilm_raises_no_alarm(check):
    from huggingface_hub import hf_hub_download

    done, nodes = check(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"), target=None)
    assert (done.exit_code, len(nodes), set(statuses(nodes).values())) == (0, 104, {"safe"})
