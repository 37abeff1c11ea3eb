"""ONNX's GatherElements: from opset 11, with bfloat16 from 13."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from conformance.core.expectation import Breach, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Array, Tensor
from conformance.ops.base import Attributes
from conformance.ops.drawing import WIDE_INTEGERS, Dice
from conformance.ops.faults import fault
from conformance.ops.indexing import INDEX_RANGE, IndexPolicy
from conformance.ops.kinds.along_axis import axis_of
from conformance.ops.kinds.elements import SAME_RANK, ElementGather
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import AXIS_RANGE
from conformance.ops.onnx import opsets as onnx
from conformance.ops.site import Site

OTHER_AXES = Rule("other-axes", "on the other axes the indices are no larger than the data")


class GatherElementsAttrs(Attributes):
    axis: int = 0
    opset: int = Field(onnx.DEFAULT_OPSET, ge=11, le=onnx.LATEST_OPSET)


class GatherElements(ElementGather[GatherElementsAttrs]):
    name = "onnx.GatherElements"
    Attrs = GatherElementsAttrs
    rules = (onnx.DATA_TYPE, onnx.INDEX_TYPE, SAME_RANK, AXIS_RANGE, OTHER_AXES, INDEX_RANGE)
    index_dtypes = WIDE_INTEGERS
    is_plain = True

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

    def draw_settings(self, dice: Dice) -> dict[str, Any]:
        return onnx.draw_opset(dice, 11, 13)

    def draw_other_axis(self, dice: Dice, size: int) -> tuple[int, int]:
        return (size + dice.between(1, 3), size) if dice.one_in(4) else (size, size)


@fault(GatherElements)
def other_axes_assumed_equal(site: Site) -> Array:
    """Takes the data's strides from the indices, which may be smaller on the other axes."""
    shape = list(site.indices.shape)
    shape[axis_of(site)] = site.data[0].shape[axis_of(site)]
    return site.read_as_shape(shape)
