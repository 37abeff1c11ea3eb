"""ONNX's GatherElements: from opset 11, with bfloat16 from 13."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from conformance.core.expectation import Breach, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Tensor
from conformance.ops.base import Attributes
from conformance.ops.indexing import INDEX_RANGE, IndexPolicy
from conformance.ops.kinds.elements import SAME_RANK, ElementGather
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import AXIS_RANGE
from conformance.ops.onnx import opsets as onnx

OTHER_AXES = Rule("other-axes", "on the other axes the indices are no larger than the data")


class GatherElementsAttrs(Attributes):
    axis: int = 0
    opset: int = Field(onnx.DEFAULT_OPSET, ge=11, le=onnx.LATEST_OPSET)


class GatherElements(ElementGather[GatherElementsAttrs]):
    name = "onnx.GatherElements"
    Attrs = GatherElementsAttrs
    rules = (onnx.DATA_TYPE, onnx.INDEX_TYPE, SAME_RANK, AXIS_RANGE, OTHER_AXES, INDEX_RANGE)

    def axis(self, attrs: GatherElementsAttrs) -> int:
        return attrs.axis

    def policy(self, attrs: GatherElementsAttrs) -> IndexPolicy:
        return IndexPolicy("wrap", "refuse")

    def axes_fit(self, data_size: int, index_size: int) -> bool:
        return index_size <= data_size

    def verify(self, args: Sequence[Tensor], attrs: GatherElementsAttrs) -> Iterator[Breach]:
        yield from onnx.verify_data_type(args[0], attrs.opset, bfloat16_since=13)
        yield from onnx.verify_index_type(args[1])
        yield from self.verify_shapes(args, attrs, OTHER_AXES)

    def lower_along(
        self, g: Builder, data: Value, positions: Value, axis: int, attrs: GatherElementsAttrs
    ) -> Value:
        # Other runtimes want the other axes equal, so cut off the data that no index reaches.
        for d, dim in enumerate(positions.shape):
            if d != axis and data.shape[d] != dim:
                data = g.gather(data, g.iota(dim), d)
        return g.gather_elements(data, positions, axis)
