"""Every op, by name."""

from typing import Any

from conformance.ops.base import Op
from conformance.ops.jax import gather, select_n, stablehlo_gather, take, take_along_axis, where
from conformance.ops.movement import Movement
from conformance.ops.neighbours import arithmetic, layout, producers
from conformance.ops.onnx import gather as onnx_gather
from conformance.ops.onnx import gather_elements as onnx_gather_elements
from conformance.ops.onnx import gather_nd as onnx_gather_nd
from conformance.ops.onnx import where as onnx_where
from conformance.ops.openvino import gather as openvino_gather
from conformance.ops.openvino import gather_elements as openvino_gather_elements
from conformance.ops.openvino import gather_nd as openvino_gather_nd
from conformance.ops.openvino import select as openvino_select

_FAMILY: tuple[Movement[Any], ...] = (
    gather.LaxGather(),
    select_n.SelectN(),
    take.Take(),
    take_along_axis.TakeAlongAxis(),
    where.Where(),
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
