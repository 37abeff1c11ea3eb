"""OpenVINO's Gather: version 7 adds batch_dims, and 8 defines every index."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal

from conformance.core.expectation import Breach, Rule
from conformance.core.tensor import Tensor
from conformance.ops.base import Attributes, Unmodelled, require
from conformance.ops.indexing import IndexPolicy
from conformance.ops.kinds.slices import SliceGather
from conformance.ops.kinds.tuples import BATCH_SIZES
from conformance.ops.movement import AXIS_RANGE, INDEX_TYPE, verify_axis, verify_index_type

BATCH_RANGE = Rule("batch-dims-range", "batch_dims is in [-m, m], where m is the smaller rank")
BATCH_BEFORE_AXIS = Rule("batch-before-axis", "the batch dims come before axis")


class GatherAttrs(Attributes):
    axis: int = 0
    batch_dims: int = 0
    version: Literal[1, 7, 8] = 8


class Gather(SliceGather[GatherAttrs]):
    name = "openvino.Gather"
    Attrs = GatherAttrs
    rules = (INDEX_TYPE, AXIS_RANGE, BATCH_RANGE, BATCH_BEFORE_AXIS, BATCH_SIZES)
    twin_attrs: ClassVar[dict[str, Any]] = {"axis": 0, "batch_dims": 0}

    def axis(self, attrs: GatherAttrs) -> int:
        return attrs.axis

    def batch_dims(self, attrs: GatherAttrs, index_rank: int) -> int:
        return attrs.batch_dims + index_rank if attrs.batch_dims < 0 else attrs.batch_dims

    def policy(self, attrs: GatherAttrs) -> IndexPolicy:
        return IndexPolicy("wrap", "fill") if attrs.version == 8 else IndexPolicy("outside", "undefined")

    def verify(self, args: Sequence[Tensor], attrs: GatherAttrs) -> Iterator[Breach]:
        data, indices = args
        if attrs.version == 1 and attrs.batch_dims:
            raise Unmodelled("version 1 of Gather has no batch_dims; use version 7 or 8")
        yield from verify_index_type(indices)
        yield from (wrong_axis := list(verify_axis(attrs.axis, data.rank)))
        how = f"they are {data} and {indices}, with axis {attrs.axis} and batch_dims {attrs.batch_dims}"
        if abs(attrs.batch_dims) > min(data.rank, indices.rank):
            yield Breach(BATCH_RANGE, how)
        elif not wrong_axis:
            b = self.batch_dims(attrs, indices.rank)
            yield from require(b <= attrs.axis % data.rank, BATCH_BEFORE_AXIS, how)
            yield from require(data.shape[:b] == indices.shape[:b], BATCH_SIZES, how)
