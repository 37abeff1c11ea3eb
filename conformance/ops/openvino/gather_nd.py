"""OpenVINO's GatherND: version 5 flattens the batch dims, and 8 keeps them."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal

from conformance.core.expectation import Breach, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes, NoAnswer
from conformance.ops.drawing import Dice
from conformance.ops.faults import fault
from conformance.ops.indexing import IndexPolicy
from conformance.ops.kinds.tuples import TUPLE_RULES, TupleGather
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import INDEX_TYPE, verify_index_type
from conformance.ops.site import Site

BATCH_BROADCAST = Rule(
    "batch-broadcast", "editions of the spec differ on whether a batch dim of 1 broadcasts"
)


class GatherNDAttrs(Attributes):
    batch_dims: int = 0
    version: Literal[5, 8] = 8


class GatherND(TupleGather[GatherNDAttrs]):
    name = "openvino.GatherND"
    Attrs = GatherNDAttrs
    rules = (INDEX_TYPE, *TUPLE_RULES)
    settings: ClassVar = {"version": (5, 8)}
    is_plain = True

    def policy(self, attrs: GatherNDAttrs) -> IndexPolicy:
        return IndexPolicy("wrap" if attrs.version == 8 else "outside", "undefined")

    def batch_sizes_fit(self, data_size: int, index_size: int) -> bool:
        return data_size == index_size or 1 in (data_size, index_size)

    def verify(self, args: Sequence[Tensor], attrs: GatherNDAttrs) -> Iterator[Breach]:
        yield from verify_index_type(args[1])
        yield from self.verify_shapes(args, attrs)

    def check_values(self, args: Sequence[Tensor], attrs: GatherNDAttrs) -> None:
        data, indices = args
        if data.shape[: attrs.batch_dims] != indices.shape[: attrs.batch_dims]:
            raise NoAnswer(BATCH_BROADCAST, f"the data is {data} and the indices are {indices}")
        super().check_values(args, attrs)

    def result_type(self, args: Sequence[Tensor], attrs: GatherNDAttrs) -> tuple[str, Shape]:
        dtype, shape = super().result_type(args, attrs)
        if _flattens(attrs):
            return dtype, (math.prod(shape[: attrs.batch_dims]), *shape[attrs.batch_dims :])
        return dtype, shape

    def lower(self, g: Builder, args: Sequence[Value], attrs: GatherNDAttrs) -> Value:
        result, b = super().lower(g, args, attrs), attrs.batch_dims
        return (
            g.reshape(result, (g.product(result.shape[:b]), *result.shape[b:]))
            if _flattens(attrs)
            else result
        )

    def draw_settings(self, dice: Dice) -> dict[str, Any]:
        return {"version": dice.weighted({8: 4, 5: 1})}


def _flattens(attrs: GatherNDAttrs) -> bool:
    return attrs.version == 5 and attrs.batch_dims > 1


@fault(GatherND)
def batch_dims_never_flattened(site: Site) -> Array:
    """Runs version 5 as version 8."""
    return site.read_with(version=8)
