from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import export, lax

from conformance.models.graph import Depth, RunFailed
from conformance.models.jax.process import read_module
from conformance.models.sites import sites_of
from conformance.models.stablehlo.file import ModuleFile
from tests.models.test_jax_graph import IDS, SPELLED, X, by_oracle, under_test

SELECT = """func.func @pick() {
  %mask = stablehlo.constant dense<[false, true]> : tensor<2xi1>
  %a = stablehlo.constant dense<[5, 6]> : tensor<2xi32>
  %b = stablehlo.select %mask, %a, %a : tensor<2xi1>, tensor<2xi32>
  check.expect_eq_const %b, dense<[5,
                                   6]> : tensor<2xi32>
  func.return
}
"""
QUANTISED = """!q = tensor<2x!quant.uniform<i8:f32, 0.5:3>>
func.func @main(%mask: tensor<2xi1>, %a: !q) -> !q {
  %b = stablehlo.select %mask, %a, %a : tensor<2xi1>, !q
  return %b : !q
}
"""


def opened(text, depth=Depth.CONTEXT):
    Path("m.mlir").write_text(text)
    return ModuleFile(Path("m.mlir"), depth)


def lowered(function, *args, depth=Depth.CONTEXT):
    return opened(jax.jit(function, keep_unused=True).lower(*args).as_text(), depth)


@pytest.mark.parametrize("name", [name for name in SPELLED if name not in ("take", "top_k")])
def test_the_graph_means_what_the_module_does(name):
    graph = lowered(SPELLED[name], X, IDS).graph()
    np.testing.assert_array_equal(
        by_oracle(graph, X, IDS)[graph.outputs[-1]], SPELLED[name](jnp.array(X), jnp.array(IDS))
    )


def test_a_run_gives_values_from_inside_calls_and_after_branches():
    def lookup(x, ids):
        return jnp.take(x, lax.cond(ids[0] > 0, lambda: ids * 2, lambda: ids), 0)

    module = lowered(lookup, X, IDS)
    (gather,) = (node for node in under_test(module.graph()) if node.op == "stablehlo.gather")
    found = module.run({"arg0": X, "arg1": IDS}, gather.args)
    assert [found[arg].tolist() for arg in gather.args] == [X.tolist(), [[8], [4], [0]]]
    with pytest.raises(RunFailed, match=r"arg1 must be int32\[3\], and is int32\[2\]"):
        module.run({"arg0": X, "arg1": IDS[:2]}, gather.args)


def test_a_module_with_dynamic_axes_runs_at_the_feeds_sizes():
    ids = jax.ShapeDtypeStruct(export.symbolic_shape("b"), np.int32)
    Path("m.mlir").write_text(export.export(jax.jit(lambda ids: jnp.take(X, ids, 0)))(ids).mlir_module())
    model = read_module(Path("m.mlir"), Depth.CONTEXT)
    out = model.graph.outputs[-1]
    assert model.run({"arg0": IDS}, [out])[out].tolist() == X[IDS].tolist()


@pytest.mark.parametrize(("dtype", "size"), [(np.float32, 20_000), (jnp.bfloat16, 20_000), (jnp.bfloat16, 9)])
def test_a_tables_weights_are_read(dtype, size):
    table = np.linspace(-3, 3, size).astype(dtype)
    graph = lowered(lambda ids: jnp.take(table, ids, mode="clip"), IDS, depth=Depth.WEIGHTS).graph()
    assert graph.values[under_test(graph)[0].args[0]].weights.tobytes() == table.tobytes()


def test_positions_and_scatters_are_marked():
    graph = lowered(lambda x: (x.at[0].add(1), x.argmax(0), jnp.argsort(x), lax.top_k(x, 2)[1]), X).graph()
    assert graph.unchecked() == {"stablehlo.scatter": 1}
    assert [graph.values[out].is_position for out in graph.outputs[-4:]] == [False, True, True, True]


def test_a_test_file_is_read_part_by_part_without_its_checks():
    found = sites_of(opened("\n// -----\n".join([SELECT, SELECT, QUANTISED]), Depth.SITES).graph())
    assert [(site.place, site.index.values) for site in found.sites] == [
        ("line 4", (0, 1)),
        ("line 14", (0, 1)),
    ]
    (skipped,) = found.skipped
    assert str(skipped) == "select: its module has quantised types, which specs lack (line 23)"
