"""ONNX's Where: from opset 9, with bfloat16 from 16."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from conformance.core.expectation import Breach
from conformance.core.tensor import Tensor
from conformance.ops.base import Attributes
from conformance.ops.drawing import Dice
from conformance.ops.kinds import branches
from conformance.ops.onnx import opsets as onnx


class WhereAttrs(Attributes):
    opset: int = Field(onnx.DEFAULT_OPSET, ge=9, le=onnx.LATEST_OPSET)


class Where(branches.BranchSelect[WhereAttrs]):
    name = "onnx.Where"
    params = ("condition", "X", "Y")
    Attrs = WhereAttrs
    rules = (onnx.DATA_TYPE, branches.CONDITION_TYPE, branches.SAME_TYPE, branches.BROADCAST)
    is_plain = True

    def verify(self, args: Sequence[Tensor], attrs: WhereAttrs) -> Iterator[Breach]:
        yield from onnx.verify_data_type(args[1], attrs.opset, bfloat16_since=16)
        yield from branches.verify_branch_types(args)
        yield from branches.verify_broadcast(args)

    def draw_settings(self, dice: Dice) -> dict[str, Any]:
        return onnx.draw_opset(dice, 9, 16)
