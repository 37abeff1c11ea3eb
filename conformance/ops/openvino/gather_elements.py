"""OpenVINO's GatherElements, version 6."""

from collections.abc import Iterator, Sequence

from conformance.core.expectation import Breach, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Tensor
from conformance.ops.base import Attributes, require
from conformance.ops.drawing import WIDE_INTEGERS
from conformance.ops.indexing import IndexPolicy
from conformance.ops.kinds.elements import SAME_RANK, ElementGather
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import AXIS_RANGE

INDEX_TYPE = Rule("index-type", "the indices are int32 or int64")
OTHER_AXES = Rule("other-axes", "the data and the indices have equal sizes on the other axes")


class GatherElementsAttrs(Attributes):
    axis: int = 0


class GatherElements(ElementGather[GatherElementsAttrs]):
    name = "openvino.GatherElements"
    Attrs = GatherElementsAttrs
    rules = (INDEX_TYPE, SAME_RANK, AXIS_RANGE, OTHER_AXES)
    index_dtypes = WIDE_INTEGERS
    is_plain = True

    def policy(self, attrs: GatherElementsAttrs) -> IndexPolicy:
        return IndexPolicy("wrap", "undefined")

    def verify(self, args: Sequence[Tensor], attrs: GatherElementsAttrs) -> Iterator[Breach]:
        yield from require(args[1].dtype in ("int32", "int64"), INDEX_TYPE, f"they are {args[1].dtype}")
        yield from self.verify_shapes(args, attrs, OTHER_AXES)

    def lower_along(
        self, g: Builder, data: Value, positions: Value, axis: int, attrs: GatherElementsAttrs
    ) -> Value:
        return g.gather_elements(data, positions, axis)
