"""One run of a StableHLO module on JAX's CPU client. Importing this module imports JAX."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import jax
import numpy as np
from jax.extend import backend
from jax.extend.mlir import refine_polymorphic_shapes
from jax.interpreters import mlir
from jaxlib.mlir import ir, passmanager
from jaxlib.mlir.dialects import func

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.models.graph import RunFailed
from conformance.models.jax.graph import fed_arrays
from conformance.models.stablehlo.reader import EntryOp, ModuleWalk


def run_entry(walk: ModuleWalk, feed: Mapping[str, Array], wanted: Collection[str]) -> dict[str, Array]:
    """Returns those of the wanted values that the entry function's top region has. Raises RunFailed."""
    graph = walk.builder.graph
    arrays = list(map(np.asarray, fed_arrays(graph, feed)))
    for name, array in zip(graph.inputs, arrays, strict=True):
        dtype, shape = graph.values[name].dtype, graph.values[name].shape or ()
        fits = all(dim in (None, size) for dim, size in zip(shape, array.shape, strict=False))
        if (array.dtype.name, array.ndim) != (dtype, len(shape)) or not fits:
            dims = ",".join("?" if dim is None else str(dim) for dim in shape)
            raise RunFailed(f"{name} must be {dtype}[{dims}], and is {array.dtype}{list(array.shape)}")
    made = {item.keys[result] for item in walk.entry_ops for result in item.op.results}
    keys = sorted(key for key in made.intersection(wanted) if graph.values[key].dtype in dtypes.KNOWN)
    found = {name: array for name, array in zip(graph.inputs, arrays, strict=True) if name in wanted}
    if not keys:
        return found
    try:
        results = _executed(_module_returning(keys, walk, arrays), arrays)
    except Exception as error:  # MLIR's and XLA's have no common class
        raise RunFailed(f"JAX says: {str(error)[:1000]}") from None
    return found | dict(zip(keys, results, strict=True))


def _module_returning(keys: Sequence[str], walk: ModuleWalk, arrays: Sequence[Array]) -> Any:
    """Returns a module whose `main` takes the arrays, and has only the ops that the values need."""
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        for view in walk.entry.parent.regions[0].blocks[0]:
            if view.operation.name == "func.func" and view.attributes["sym_name"].value != "main":
                view.operation.clone().attributes["sym_visibility"] = ir.StringAttr.get("private")
        types = [ir.RankedTensorType.get(array.shape, mlir.dtype_to_ir_type(array.dtype)) for array in arrays]
        main = func.FuncOp("main", (types, []))
    with ir.InsertionPoint(main.add_entry_block()):
        values = dict(zip(walk.builder.graph.inputs, main.arguments, strict=True))
        for item in _needed(walk.entry_ops, keys):
            copy = item.op.clone()
            for op in _with_inner_ops(copy.operation):
                for position, operand in enumerate(op.operands):
                    if operand in item.keys:  # the copy's own values aren't there
                        op.operands[position] = values[item.keys[operand]]
            values.update(zip((item.keys[result] for result in item.op.results), copy.results, strict=True))
        results = [values[key] for key in keys]
        func.ReturnOp(results)
    main.attributes["function_type"] = ir.TypeAttr.get(ir.FunctionType.get(types, [r.type for r in results]))
    passmanager.PassManager.parse("builtin.module(symbol-dce)").run(module.operation)
    return module


def _needed(ops: Sequence[EntryOp], keys: Sequence[str]) -> list[EntryOp]:
    needed, kept = set(keys), []
    for item in reversed(ops):
        if any(item.keys[result] in needed for result in item.op.results):
            kept.append(item)
            operands = (operand for op in _with_inner_ops(item.op) for operand in op.operands)
            needed.update(item.keys[operand] for operand in operands)
    return kept[::-1]


def _with_inner_ops(op: Any) -> Iterator[Any]:
    yield op
    for view in (view for region in op.regions for block in region for view in block):
        yield from _with_inner_ops(view.operation)


def _executed(module: Any, arrays: Sequence[Array]) -> list[Array]:
    code = refine_polymorphic_shapes(
        mlir.module_to_bytecode(module), enable_shape_assertions=True, validate_static_shapes=True
    )
    client = backend.get_backend("cpu")
    device = client.local_devices()[0]
    program = client.compile_and_load(code, [device], backend.get_compile_options(1, 1))
    with jax.enable_x64(True):
        return list(map(np.array, program.execute([jax.device_put(array, device) for array in arrays])))
