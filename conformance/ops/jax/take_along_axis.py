"""`jax.numpy.take_along_axis`"""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from conformance.core.expectation import Breach, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes
from conformance.ops.drawing import Dice, Sketch, draw_jax_mode
from conformance.ops.faults import fault
from conformance.ops.indexing import IndexPolicy, jax_fill
from conformance.ops.kinds.along_axis import axis_of
from conformance.ops.kinds.elements import SAME_RANK, ElementGather
from conformance.ops.lowering.builder import Builder
from conformance.ops.lowering.indices import repeat
from conformance.ops.movement import AXIS_RANGE, INDEX_TYPE, verify_index_type
from conformance.ops.site import Aborted, Site
from conformance.ops.spellings import Mode, Number

BROADCAST = Rule("broadcast", "arr and the indices broadcast together on the other axes")


class TakeAlongAxisAttrs(Attributes):
    axis: int | None = -1
    mode: Mode = None
    fill_value: Number = None


class TakeAlongAxis(ElementGather[TakeAlongAxisAttrs]):
    name = "jax.numpy.take_along_axis"
    aliases = ("jnp.take_along_axis",)
    params = ("arr", "indices")
    Attrs = TakeAlongAxisAttrs
    rules = (INDEX_TYPE, SAME_RANK, AXIS_RANGE, BROADCAST)
    settings: ClassVar = {"mode": ("clip", "fill", "promise_in_bounds")}

    def policy(self, attrs: TakeAlongAxisAttrs) -> IndexPolicy:
        if attrs.mode == "promise_in_bounds":
            # JAX says that whether this mode wraps is about to change.
            return IndexPolicy("undefined", "undefined")
        return IndexPolicy("wrap", "clamp" if attrs.mode == "clip" else "fill")

    def fill(self, dtype: str, attrs: TakeAlongAxisAttrs) -> Array:
        return jax_fill(dtype, attrs.fill_value)

    def axes_fit(self, data_size: int, index_size: int) -> bool:
        return data_size == index_size or 1 in (data_size, index_size)

    def verify(self, args: Sequence[Tensor], attrs: TakeAlongAxisAttrs) -> Iterator[Breach]:
        yield from verify_index_type(args[1])
        yield from self.verify_shapes(args, attrs, BROADCAST)

    def result_type(self, args: Sequence[Tensor], attrs: TakeAlongAxisAttrs) -> tuple[str, Shape]:
        arr, indices = args
        shape, axis = self.shape_and_axis(arr, attrs)
        return arr.dtype, np.broadcast_shapes((*shape[:axis], 1, *shape[axis + 1 :]), indices.shape)

    def lower_along(
        self, g: Builder, data: Value, positions: Value, axis: int, attrs: TakeAlongAxisAttrs
    ) -> Value:
        shape = g.dims.broadcast((*data.shape[:axis], 1, *data.shape[axis + 1 :]), positions.shape)
        for d, dim in enumerate(shape):
            if d != axis and data.sizes[d] == 1 and data.shape[d] != dim:
                data = repeat(g, data, d, [dim])
        return g.gather_elements(data, g.broadcast(positions, shape), axis)

    def draw_settings(self, dice: Dice) -> dict[str, Any]:
        return draw_jax_mode(dice, "promise_in_bounds")

    def draw_shapes(self, dice: Dice, settings: dict[str, Any]) -> Sketch:
        if dice.one_in(12):
            return Sketch([dice.shape()], [dice.size()], {"axis": None} | settings)
        return super().draw_shapes(dice, settings)

    def draw_other_axis(self, dice: Dice, size: int) -> tuple[int, int]:
        return dice.pick(((1, size), (size, 1))) if dice.one_in(3) else (size, size)


@fault(TakeAlongAxis)
def indices_not_broadcast(site: Site) -> Array:
    """Gives the indices' shape, as GatherElements does, where they should broadcast."""
    return site.answer[tuple(map(slice, site.indices.shape))]


@fault(TakeAlongAxis)
def data_not_broadcast(site: Site) -> None:
    """Fails where the data should broadcast to the indices."""
    sizes = enumerate(zip(site.data[0].shape, site.shape, strict=False))
    if site.attrs.axis is not None and any(d != axis_of(site) and have < need for d, (have, need) in sizes):
        raise Aborted("the indices are larger than the data")
