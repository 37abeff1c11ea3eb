from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import export, lax

import conformance
from conformance.core.errors import UsageError
from conformance.models.graph import Depth
from conformance.models.jax.function import NamedFunction
from conformance.models.spec_file import entries_alone, spec_file_of
from conformance.models.stablehlo.file import ModuleFile
from tests.models.models import entries, loaded, rows, verdicts
from tests.models.transformer_block import block

X, IDS = np.zeros((6, 4), np.float32), np.zeros(3, np.int32)


def gathers(text):
    return {name: entry for name, entry in entries(text).items() if entry["op"].endswith("gather")}


def from_module(text):
    """In this process, which spares each test the start of another."""
    Path("m.mlir").write_text(text)
    graph = ModuleFile(Path("m.mlir"), Depth.SITES).graph()
    return spec_file_of(entries_alone(graph, "m.mlir", full_size=False), "m.mlir", graph.unchecked())


def from_function(function, *args):
    return conformance.import_function(function, *args)


def from_lowered(function, *args):
    return from_module(jax.jit(function).lower(*args).as_text())


def test_a_transformer_block_gives_a_spec_that_runs(import_command, block_file):
    result = import_command(f"{block_file}:block", "--input", "int32[batch,16]", "--size", "batch=3")
    assert (result.exit_code, "skipped: 0" in result.output) == (0, True)
    text = Path("spec.yaml").read_text()
    found = gathers(text)
    assert {name: (entry["attrs"]["mode"], list(rows(entry))) for name, entry in found.items()} == {
        "block.embed.take.gather": ("fill", ["in_range", "negative", "out_of_range"]),
        "block.route.take_along_axis.gather": ("fill", ["in_range", "negative", "out_of_range"]),
        "block.route.gather": ("promise_in_bounds", ["in_range"]),
    }
    top_k = found["block.route.take_along_axis.gather"]
    assert (top_k["sizes"], top_k["inputs"]["operand"]["shape"]) == ({"batch": 3}, ["batch", 16, 8])
    assert "(transformer_block.py:23)" in top_k["description"]
    assert rows(entries(text)["block.attend.tril.select_n"])["model"] == np.tri(16).tolist()
    assert "- [1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]\n" in text
    assert verdicts(conformance.load_cases("spec.yaml"), "jax", "onnxruntime") == {"pass"}


def test_the_block_exported_with_a_symbolic_batch_gives_a_spec_that_runs(import_command):
    tokens = jax.ShapeDtypeStruct(export.symbolic_shape("b,16"), np.int32)
    Path("block.mlir").write_text(export.export(jax.jit(block))(tokens).mlir_module())
    assert "skipped: 0" in import_command("block.mlir").output
    embedding = gathers(Path("spec.yaml").read_text())["main.take.gather"]
    assert embedding["op"] == "stablehlo.gather"
    assert embedding["inputs"]["operand"] == {"dtype": "float32", "shape": [16384, 64], "constant": True}
    assert embedding["inputs"]["start_indices"]["shape"] == ["n", 16, 1]
    assert "(transformer_block.py:15)" in embedding["description"]
    assert verdicts(conformance.load_cases("spec.yaml"), "onnxruntime") == {"pass"}


def test_a_lowered_module_without_locations_gives_its_own_lines():
    text = jax.jit(block).lower(np.zeros((2, 16), np.int32)).as_text()
    lines = [n for n, line in enumerate(text.splitlines(), 1) if '"stablehlo.gather"' in line]
    descriptions = " ".join(entry["description"] for entry in gathers(from_module(text).text).values())
    assert len(lines) == 3
    assert all(f"(line {n})" in descriptions for n in lines)


@pytest.mark.parametrize("read", [from_function, from_lowered])
class TestBothReaders:
    def test_control_flow_and_calls_are_entered(self, read):
        def nested(x, ids):
            a = lax.cond(ids[0] > 0, lambda: x[ids].sum(), lambda: x[ids[:2]].sum())
            b = lax.scan(lambda total, _: (total + x[:, ids].sum(), None), 0.0, length=2)[0]
            c = lax.while_loop(
                lambda t: t < 1, lambda t: t + jax.checkpoint(lambda: x[ids, ids].sum())(), 0.0
            )
            return a + b + c

        found = gathers(read(nested, X, IDS).text).values()
        assert sorted((e["attrs"]["slice_sizes"], e["inputs"]["start_indices"]["shape"]) for e in found) == [
            ([1, 1], [3, 2]),
            ([1, 4], [2, 1]),
            ([1, 4], [3, 1]),
            ([6, 1], [3, 1]),
        ]

    def test_constant_indices_are_kept_as_they_reach_the_gather(self, read):
        (entry,) = gathers(read(lambda x: x[np.array([4, -1, 0])], X).text).values()
        assert rows(entry)["model"] == [[4], [5], [0]]
        assert entry["inputs"]["start_indices"]["constant"]

    def test_a_window_keeps_its_attributes(self, read):
        numbers = lax.GatherDimensionNumbers((1, 2), (), (1, 0))

        def window(x, starts):
            return lax.gather(x, starts, numbers, (3, 2), mode="clip")

        (entry,) = gathers(read(window, X.astype(jnp.bfloat16), np.zeros((5, 2), np.uint32)).text).values()
        assert entry["attrs"]["slice_sizes"] == [3, 2]
        assert entry["attrs"]["dimension_numbers"]["start_index_map"] == [1, 0]
        assert entry["inputs"]["operand"]["dtype"] == "bfloat16"
        assert list(rows(entry)) == ["in_range", "out_of_range"]

    def test_an_unknown_dtype_is_skipped(self, read):
        spec = read(lambda x, small, ids: (x[ids], small[ids]), X, X.astype(jnp.float8_e5m2fnuz), IDS)
        assert [line.rpartition(": ")[2][:20] for line in spec.skipped] == ["specs have no dtype "]


def test_a_select_keeps_which_branch_is_which():
    text = from_lowered(lambda mask, x: lax.select(mask, x, np.ones_like(X)), X > 0, X).text
    ((when_false, when_true),) = (entry["inputs"]["cases"] for entry in entries(text).values())
    assert (when_false.get("constant"), when_true.get("constant")) == (True, None)


def test_a_slice_of_a_whole_dynamic_axis_makes_it_static_and_says_so():
    x = jax.ShapeDtypeStruct(export.symbolic_shape("6,width"), np.float32)
    module = export.export(jax.jit(lambda x, ids: x[ids]))(x, IDS).mlir_module()
    for spec in (from_module(module), from_function(lambda x, ids: x[ids], x, IDS)):
        (entry,) = gathers(spec.text).values()
        assert entry["attrs"]["slice_sizes"] == [1, entry["inputs"]["operand"]["shape"][1]]
        assert "Axis 1 of the operand is static here" in entry["description"]


def test_a_dynamic_axis_gets_room_for_unique_indices():
    x = jax.ShapeDtypeStruct(export.symbolic_shape("batch,6"), np.float32)
    spec = from_function(lambda x, ids: x.at[ids].get(unique_indices=True), x, np.zeros(5, np.int32))
    (entry,) = gathers(spec.text).values()
    assert list(entry["sizes"].values()) == [5]
    assert "no answer" not in entry["description"]


def test_a_scope_that_looks_like_a_reference_stays_text():
    scoped = jax.named_scope("$indices: {")(lambda x, ids: x[ids])
    assert all("/$indices: {/" in case.description for case in loaded(from_function(scoped, X, IDS).text))


@pytest.mark.parametrize("kept", [0.02, 0.5, 0.999])
def test_a_truncated_module_is_refused(kept):
    text = jax.jit(lambda ids: jnp.take(np.arange(20_000.0), ids)).lower(IDS).as_text()
    with pytest.raises(UsageError, match="is cut short or is not a valid StableHLO module: line"):
        from_module(text[: int(len(text) * kept)])


def test_wide_inputs_stay_wide(import_command):
    Path("wide.py").write_text("print('noise')\ndef f(x, ids):\n    return x[ids]\n")
    assert import_command("wide:f", "--input", "float64[6]", "--input", "i64[2]").exit_code == 0
    (entry,) = gathers(Path("spec.yaml").read_text()).values()
    assert entry["inputs"]["operand"]["dtype"] == "float64"


@pytest.mark.parametrize(
    ("reference", "problem"),
    [
        ("absent.py:f", "there is no such file"),
        ("absent_module:f", "No module named 'absent_module'"),
        ("exits:f", "can't import exits: SystemExit"),
        ("faulty:g", "faulty.py has no g"),
        ("faulty:N", "is a int, not a function"),
        ("faulty:f", r"can't trace faulty:f with the 1 inputs .*ZeroDivisionError.*faulty.py:3"),
    ],
)
def test_a_function_that_cannot_be_traced_is_explained(reference, problem, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    Path("faulty.py").write_text("N = 0\ndef f(x):\n    return 1 / N\n")
    Path("exits.py").write_text("raise SystemExit(0)\n")
    with pytest.raises(UsageError, match=problem):
        NamedFunction(reference, [("float32", [2])], {}, Depth.SITES).graph()
