"""ONNX's Gather, which changed at opsets 11 (negative indices) and 13 (bfloat16)."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from pydantic import Field

from conformance.core.expectation import Breach
from conformance.core.tensor import Tensor
from conformance.ops.base import Attributes
from conformance.ops.drawing import WIDE_INTEGERS, Dice
from conformance.ops.indexing import INDEX_RANGE, IndexPolicy
from conformance.ops.kinds.slices import SliceGather
from conformance.ops.movement import AXIS_RANGE, verify_axis
from conformance.ops.onnx import opsets as onnx


class GatherAttrs(Attributes):
    axis: int = 0
    opset: int = Field(onnx.DEFAULT_OPSET, ge=1, le=onnx.LATEST_OPSET)


class Gather(SliceGather[GatherAttrs]):
    name = "onnx.Gather"
    Attrs = GatherAttrs
    rules = (onnx.DATA_TYPE, onnx.INDEX_TYPE, AXIS_RANGE, INDEX_RANGE)
    index_dtypes = WIDE_INTEGERS
    settings: ClassVar = {"opset": (1, 11)}
    is_plain = True

    def policy(self, attrs: GatherAttrs) -> IndexPolicy:
        return IndexPolicy("wrap" if attrs.opset >= 11 else "undefined", "refuse")

    def verify(self, args: Sequence[Tensor], attrs: GatherAttrs) -> Iterator[Breach]:
        data, indices = args
        yield from onnx.verify_data_type(data, attrs.opset, bfloat16_since=13)
        yield from onnx.verify_index_type(indices)
        yield from verify_axis(attrs.axis, data.rank)

    def draw_settings(self, dice: Dice) -> dict[str, Any]:
        return onnx.draw_opset(dice, 9, 11, 13)
