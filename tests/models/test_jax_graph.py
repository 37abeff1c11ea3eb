from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from jax.numpy import take_along_axis

from conformance.core.graph import size_of
from conformance.core.tensor import Tensor
from conformance.models.graph import Depth, Role, RunFailed
from conformance.models.jax.function import NamedFunction
from conformance.models.jax.process import read_function
from conformance.models.jax.reader import traced_model
from conformance.ops.registry import OPS

X, IDS = np.arange(24, dtype=np.float32).reshape(6, 4) - 7, np.array([4, -1, 0], np.int32)
LONG = np.arange(300, dtype=np.float32)

SPELLED = {
    "arithmetic": lambda x, ids: (-x[ids] * 2 + x[0] - 1).astype(np.int32).sum(0),
    "logic": lambda x, ids: jnp.where((x != 1) & ~(x >= 3) | (x < -5), x, 0).max(1),
    "layout": lambda x, ids: jnp.concatenate([x.T.reshape(6, 4)[1::2, ::-1], jnp.split(x, 2)[1]])[:, None],
    "pad": lambda x, ids: lax.pad(x, np.float32(9), [(1, -1, 0), (0, 2, 0)]),
    "iota": lambda x, ids: x + lax.broadcasted_iota(np.float32, x.shape, 1),
    "top_k": lambda x, ids: jnp.take_along_axis(x, lax.top_k(x, 2)[1], 1),
    "take": lambda x, ids: jnp.take(x, ids + 3, 0, fill_value=5),
    "slice": lambda x, ids: lax.dynamic_slice(x, (ids[1] * 9, ids[1]), (2, 1), allow_negative_indices=False),
}


def by_oracle(graph, *args):
    """Every value of a graph, from nothing but its nodes' ops."""
    made = {out for node in graph.nodes for out in node.outs}
    known = {key: value.values for key, value in graph.values.items() if key not in made}
    known |= dict(zip(graph.inputs, args, strict=True))
    for node in (node for node in graph.nodes if not node.region):
        op, tensors = OPS[node.op], [Tensor.of(known[arg]) for arg in node.args]
        attrs = op.Attrs.model_validate(node.attrs)
        assert not list(op.verify(tensors, attrs))
        result = known[node.outs[0]] = np.asarray(op.evaluate(tensors, attrs))
        stated = graph.values[node.outs[0]]
        assert (result.dtype.name, result.shape) == (stated.dtype, tuple(map(size_of, stated.shape)))
    return known


def under_test(graph):
    return [node for node in graph.nodes if node.role is Role.UNDER_TEST]


def model_of(function, *args, depth=Depth.CONTEXT):
    return traced_model(function, args, "f", depth)


@pytest.mark.parametrize("name", SPELLED)
def test_the_graph_means_what_the_function_does(name):
    model = model_of(SPELLED[name], X, IDS)
    out = model.graph.outputs[-1]
    expected = SPELLED[name](jnp.array(X), jnp.array(IDS))
    np.testing.assert_array_equal(by_oracle(model.graph, X, IDS)[out], expected)
    np.testing.assert_array_equal(model.run({"x": X, "ids": IDS}, [out])[out], expected)


@pytest.mark.parametrize(
    ("function", "op", "attrs"),
    [
        (lambda x, i: x.take(i, 1, mode="wrap"), "jax.numpy.take", {"axis": 1, "mode": "wrap"}),
        (lambda x, i: take_along_axis(x, i[:, None], 0), "jax.numpy.take_along_axis", {"axis": 0}),
        (lambda x, i: jnp.where(x > 0, x, 0), "jax.numpy.where", {}),
        (lambda x, i: lax.dynamic_slice_in_dim(x, i[0], 2), "jax.lax.dynamic_slice", {"slice_sizes": [2, 4]}),
        (lambda x, i: x[[0, 1], 2], "jax.numpy.index", {"subscript": "x[[0, 1], 2]"}),
        (lambda x, i: x[i, None, 1:], "jax.numpy.index", {"subscript": "x[i, None, 1:]"}),
        (lambda x, i: jnp.array(X).at[i].get(mode="clip"), "jax.numpy.index", {"mode": "clip"}),
        (lambda x, i: x[:, X[1] < -2], "jax.numpy.index", {"subscript": "x[:, [True, False, False, False]]"}),
        (lambda x, i: lax.scan(lambda c, j: (c, x[j]), 0, i), "jax.numpy.index", {"subscript": "x[i]"}),
    ],
)
def test_the_node_under_test_is_the_call_as_written(function, op, attrs):
    (node,) = under_test(model_of(function, X, IDS).graph)
    assert (node.op, node.notes) == (op, ())
    assert attrs.items() <= node.attrs.items()
    assert node.place == f"test_jax_graph.py:{function.__code__.co_firstlineno}"


def test_a_call_that_jax_cannot_trace_is_found_and_the_rest_runs():
    def wrapped(x, ids):
        return jnp.take(x, ids, mode="wrap") + 1

    ids = np.array([-1, 3], np.int8)
    with pytest.raises(OverflowError):
        jax.make_jaxpr(wrapped)(LONG[:128], ids)
    model = model_of(wrapped, LONG[:128], ids)
    (node,) = under_test(model.graph)
    assert "OverflowError" in node.notes[0]
    (result,) = model.run({"x": LONG[:128], "ids": ids}, model.graph.outputs).values()
    assert result.tolist() == [128, 4]


def test_a_call_that_jax_traces_to_the_wrong_shape_has_the_right_one():
    graph = model_of(lambda x: x[None, True], LONG[:2]).graph
    assert graph.values[under_test(graph)[0].outs[0]].shape == (1, 1, 2)


def test_an_invalid_call_fails_as_it_does_in_jax():
    with pytest.raises(IndexError):
        model_of(lambda x, ids: x[ids, ids, ids], X, IDS)


@pytest.mark.parametrize("transform", [jax.vmap, jax.grad, lambda f: jax.vmap(jax.jit(f))])
def test_a_transformed_call_gives_its_primitives(transform):
    function = transform(lambda x: jnp.take(x, IDS).sum())
    context, sites = (under_test(model_of(function, X, depth=d).graph) for d in (Depth.CONTEXT, Depth.SITES))
    assert [node.op for node in context] == [node.op for node in sites]
    assert "jax.lax.gather" in {node.op for node in context}


def test_a_transformed_call_with_narrow_indices_is_also_tested_alone():
    graph = model_of(lambda x, ids: jax.vmap(lambda i: x[i])(ids), LONG, IDS.astype(np.int8)).graph
    (node,) = (node for node in graph.nodes if node.op == "jax.numpy.index")
    assert [graph.values[arg].shape for arg in node.args] == [(300,), ()]


def test_recording_neither_uses_nor_spoils_the_callers_jax():
    lookup = jax.jit(lambda x, ids: take_along_axis(x[ids], ids[:, None], 1))
    before, original = str(jax.make_jaxpr(lookup)(X, IDS)), take_along_axis
    for _ in range(2):
        ops = [node.op for node in under_test(model_of(lookup, X, IDS).graph)]
        assert ops == ["jax.numpy.index", "jax.numpy.take_along_axis"]
    with pytest.raises(ZeroDivisionError):
        model_of(lambda x: 1 / 0, X)
    assert take_along_axis is original is jnp.take_along_axis
    assert str(jax.make_jaxpr(lambda x, ids: lookup(x, ids))(X, IDS)) == before


def test_scatters_are_counted():
    def update(x, ids):
        return lax.dynamic_update_slice(x.at[ids].add(1), x[ids[0]][None], (0, 0))

    assert model_of(update, X, IDS).graph.unchecked() == {"scatter-add": 1, "dynamic_update_slice": 1}
    assert model_of(update, X, IDS, depth=Depth.SITES).graph.unchecked()["dynamic_slice"] == 1


def test_positions_constants_and_weights_are_marked():
    table = np.linspace(-3, 3, 8000, dtype=np.float32)

    def lookups(x):
        return jnp.take(table, x.argmax(0)), x[jnp.argsort(x[:, 0])], x[jnp.cumsum(IDS)]

    graph = model_of(lookups, X, depth=Depth.WEIGHTS).graph
    (data, best), (_, order), (_, fixed) = ([graph.values[a] for a in n.args] for n in under_test(graph))
    assert (data.constant, data.values, data.weights.tolist()) == (True, None, table.tolist())
    assert (best.is_position, order.is_position, fixed.values.tolist()) == (True, True, [4, 3, 3])


def test_the_inputs_are_the_leaves_of_the_args():
    model = model_of(lambda params, *rest: params["w"][rest[0]] * rest[1], {"w": X}, IDS, 2.0)
    assert model.graph.inputs == ["params['w']", "arr_1", "arr_2"]
    feed = dict(zip(model.graph.inputs, map(np.asarray, (X, IDS[:2], 2.0)), strict=True))
    (result,) = model.run(feed, model.graph.outputs).values()
    assert result.tolist() == (X[IDS[:2]] * 2).tolist()
    with pytest.raises(RunFailed, match="the feed lacks arr_1, arr_2"):
        model.run({"params['w']": X}, [])
    with pytest.raises(RunFailed, match="arr_1 must be int32 of rank 1"):
        model.run(feed | {"arr_1": X}, [])


def test_a_neighbour_keeps_its_op_unless_it_spells_out_a_dynamic_size(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    Path("sized.py").write_text("def f(x, ids):\n    return x.reshape(-1, 2)[ids[:, None] + 1][:-1]\n")
    inputs = [("float32", ["rows", 4]), ("int32", ["batch"])]
    graph = NamedFunction("sized:f", inputs, {}, Depth.CONTEXT).graph()
    ops = ["onnx.Reshape", "onnx.Unsqueeze", "onnx.Add", "jax.numpy.index", None]
    assert [node.op for node in graph.nodes] == ops
    assert graph.values[graph.nodes[0].args[1]].values.tolist() == [-1, 2]
    assert graph.values[graph.nodes[3].args[1]].shape[0].name == "batch"


def test_a_named_function_runs_on_a_feed_of_other_sizes():
    Path("rows.py").write_text("def f(x, ids):\n    return x[ids - 1]\n")
    model = read_function("rows.py:f", [("float32", [6, 4]), ("int32", ["batch"])], {}, Depth.CONTEXT)
    indices = under_test(model.graph)[0].args[1]
    assert model.run({"x": X, "ids": IDS}, [indices])[indices].tolist() == [3, -2, -1]
