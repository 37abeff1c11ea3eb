"""Every op, by name."""

from typing import Any

from conformance.ops import (
    jnp_take,
    jnp_take_along_axis,
    jnp_where,
    lax_gather,
    lax_select_n,
    onnx_gather,
    onnx_gather_elements,
    onnx_gather_nd,
    onnx_where,
    openvino_gather,
    openvino_gather_elements,
    openvino_gather_nd,
    openvino_select,
    stablehlo_gather,
)
from conformance.ops.base import Op
from conformance.ops.movement import Movement
from conformance.ops.neighbours import arithmetic, layout, producers

_FAMILY: tuple[Movement[Any], ...] = (
    lax_gather.LaxGather(),
    lax_select_n.SelectN(),
    jnp_take.Take(),
    jnp_take_along_axis.TakeAlongAxis(),
    jnp_where.Where(),
    stablehlo_gather.StablehloGather(),
    onnx_gather.Gather(),
    onnx_gather_elements.GatherElements(),
    onnx_gather_nd.GatherND(),
    onnx_where.Where(),
    openvino_gather.Gather(),
    openvino_gather_elements.GatherElements(),
    openvino_gather_nd.GatherND(),
    openvino_select.Select(),
)
_NEIGHBOURS: tuple[Op[Any], ...] = (
    arithmetic.Add(),
    arithmetic.Sub(),
    arithmetic.Mul(),
    arithmetic.Neg(),
    arithmetic.Relu(),
    arithmetic.Cast(),
    arithmetic.ReduceSum(),
    arithmetic.ReduceMax(),
    layout.Transpose(),
    layout.Reshape(),
    layout.Unsqueeze(),
    layout.Squeeze(),
    layout.Concat(),
    producers.ShapeOf(),
    producers.Range(),
)

FAMILY = {op.name: op for op in _FAMILY}  # the ops under test
OPS = {op.name: op for op in _FAMILY + _NEIGHBOURS}
_SPELLINGS = {name.lower(): op for op in OPS.values() for name in (op.name, *op.aliases)}


def find_op(name: str) -> Op[Any] | None:
    # A bare `Gather` could mean ONNX's or OpenVINO's, so only qualified names ignore letter case.
    return _SPELLINGS.get(name.lower() if "." in name else name)
