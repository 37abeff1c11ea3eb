"""ONNX's GatherND: from opset 11, with batch_dims from 12, bfloat16 from 13 and int32 from 29."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from pydantic import Field

from conformance.core.expectation import Breach, Rule
from conformance.core.tensor import Tensor
from conformance.ops.base import Attributes, require
from conformance.ops.drawing import Dice
from conformance.ops.indexing import INDEX_RANGE, IndexPolicy
from conformance.ops.kinds.tuples import TUPLE_RULES, TupleGather
from conformance.ops.onnx import opsets as onnx

EMPTY_TUPLE = Rule("empty-tuple", "an index tuple has at least one entry")
BATCH_OPSET = Rule("batch-dims-opset", "batch_dims exists from opset 12")


class GatherNDAttrs(Attributes):
    batch_dims: int = 0
    opset: int = Field(onnx.DEFAULT_OPSET, ge=11, le=onnx.LATEST_OPSET)


class GatherND(TupleGather[GatherNDAttrs]):
    name = "onnx.GatherND"
    Attrs = GatherNDAttrs
    rules = (onnx.DATA_TYPE, onnx.INDEX_TYPE, *TUPLE_RULES, EMPTY_TUPLE, BATCH_OPSET, INDEX_RANGE)
    index_dtypes: ClassVar = {"int64": 1}  # int32 only from opset 29
    is_plain = True

    def policy(self, attrs: GatherNDAttrs) -> IndexPolicy:
        return IndexPolicy("wrap", "refuse")

    def verify(self, args: Sequence[Tensor], attrs: GatherNDAttrs) -> Iterator[Breach]:
        data, indices = args
        yield from onnx.verify_data_type(data, attrs.opset, bfloat16_since=13)
        yield from onnx.verify_index_type(indices, int32=attrs.opset >= 29)
        yield from self.verify_shapes(args, attrs)
        yield from require(indices.shape[-1:] != (0,), EMPTY_TUPLE, f"the indices are {indices}")
        yield from require(attrs.opset >= 12 or not attrs.batch_dims, BATCH_OPSET, "the opset is 11")

    def native_attrs(self, attrs: GatherNDAttrs) -> dict[str, Any]:
        return {"batch_dims": attrs.batch_dims or None, "opset": attrs.opset}

    def draw_settings(self, dice: Dice) -> dict[str, Any]:
        return onnx.draw_opset(dice, 12, 13)
