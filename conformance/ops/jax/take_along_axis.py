"""`jax.numpy.take_along_axis`"""

from collections.abc import Iterator, Sequence

import numpy as np

from conformance.core.expectation import Breach, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes
from conformance.ops.indexing import IndexPolicy, jax_fill
from conformance.ops.kinds.elements import SAME_RANK, ElementGather
from conformance.ops.lowering.builder import Builder
from conformance.ops.lowering.indices import repeat
from conformance.ops.movement import AXIS_RANGE, INDEX_TYPE, verify_index_type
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

    def axis(self, attrs: TakeAlongAxisAttrs) -> int | None:
        return attrs.axis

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
