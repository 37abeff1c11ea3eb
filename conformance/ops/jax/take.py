"""`jax.numpy.take`"""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from conformance.core.expectation import Breach, Rule
from conformance.core.tensor import Array, Tensor
from conformance.ops.base import Attributes, Unmodelled, require
from conformance.ops.drawing import Dice, Sketch, draw_jax_mode
from conformance.ops.indexing import IndexPolicy, jax_fill
from conformance.ops.kinds.slices import SliceGather
from conformance.ops.movement import AXIS_RANGE, INDEX_TYPE, verify_axis, verify_index_type
from conformance.ops.spellings import Number, TakeMode

EMPTY_AXIS = Rule("empty-axis", "only empty indices can take from an empty axis")


class TakeAttrs(Attributes):
    axis: int | None = None
    mode: TakeMode = None
    fill_value: Number = None


class Take(SliceGather[TakeAttrs]):
    name = "jax.numpy.take"
    aliases = ("jnp.take",)
    params = ("a", "indices")
    Attrs = TakeAttrs
    rules = (INDEX_TYPE, AXIS_RANGE, EMPTY_AXIS)
    settings: ClassVar = {"mode": ("clip", "fill", "wrap")}
    is_plain = True

    def policy(self, attrs: TakeAttrs) -> IndexPolicy:
        if attrs.mode == "clip":
            return IndexPolicy("outside", "clamp")
        return IndexPolicy("wrap", "modulo" if attrs.mode == "wrap" else "fill")

    def fill(self, dtype: str, attrs: TakeAttrs) -> Array:
        return jax_fill(dtype, attrs.fill_value)

    def verify(self, args: Sequence[Tensor], attrs: TakeAttrs) -> Iterator[Breach]:
        a, indices = args
        if indices.dtype == "bool":
            raise Unmodelled("JAX doesn't say whether take reads bool indices as 0 and 1; use integers")
        yield from verify_index_type(indices)
        if attrs.axis is not None and (wrong_axis := list(verify_axis(attrs.axis, a.rank))):
            yield from wrong_axis
            return
        shape, axis = self.shape_and_axis(a, attrs)
        yield from require(shape[axis] > 0 or not indices.size, EMPTY_AXIS, f"they are {indices}")

    def draw_settings(self, dice: Dice) -> dict[str, Any]:
        return draw_jax_mode(dice, "wrap")

    def draw_shapes(self, dice: Dice, settings: dict[str, Any]) -> Sketch:
        if dice.one_in(8):  # flattened
            return Sketch([dice.shape()], dice.shape(0, 2), settings)
        return super().draw_shapes(dice, settings)
