"""A JAX primitive that is exactly `stablehlo.gather`, which `lax.gather` can spell only in part."""

import functools
from typing import Any

import jax
import numpy as np
from jax.extend.core import Primitive
from jax.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

_primitive = Primitive("stablehlo_gather")


def stablehlo_gather(operand: Any, start_indices: Any, **attributes: Any) -> Any:
    """Takes the op's attributes under the spec's names, and the result's `shape` and `dtype`."""
    return _primitive.bind(operand, start_indices, **attributes)


def _run_eagerly(*args: Any, **attributes: Any) -> Any:
    return jax.jit(functools.partial(_primitive.bind, **attributes))(*args)


def _result_type(*args: Any, shape: tuple[Any, ...], dtype: str, **attributes: Any) -> Any:
    return jax.core.ShapedArray(shape, np.dtype(dtype))


def _lower(context: Any, operand: Any, start_indices: Any, **given: Any) -> Any:
    numbers = stablehlo.GatherDimensionNumbers.get(
        offset_dims=list(given["offset_dims"]),
        collapsed_slice_dims=list(given["collapsed_slice_dims"]),
        operand_batching_dims=list(given.get("operand_batching_dims") or ()),
        start_indices_batching_dims=list(given.get("start_indices_batching_dims") or ()),
        start_index_map=list(given["start_index_map"]),
        index_vector_dim=given["index_vector_dim"],
    )
    (result,) = context.avals_out
    sizes = [dim if isinstance(dim, int) else ir.ShapedType.get_dynamic_size() for dim in result.shape]
    # The generic builder checks nothing, so it is StableHLO's verifier that meets an invalid op.
    operation = ir.Operation.create(
        "stablehlo.gather",
        results=[ir.RankedTensorType.get(sizes, mlir.dtype_to_ir_type(result.dtype))],
        operands=[operand, start_indices],
        attributes={
            "dimension_numbers": numbers,
            "slice_sizes": ir.DenseI64ArrayAttr.get(list(given["slice_sizes"])),
            "indices_are_sorted": ir.BoolAttr.get(given["indices_are_sorted"]),
        },
    )
    return list(operation.results)


_primitive.def_impl(_run_eagerly)
_primitive.def_abstract_eval(_result_type)
mlir.register_lowering(_primitive, _lower)
