"""`jax.lax.gather`"""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from conformance.core.expectation import Breach, Rule
from conformance.core.tensor import Array, Tensor
from conformance.ops.base import Attributes, require
from conformance.ops.drawing import Dice, draw_jax_mode
from conformance.ops.indexing import IndexPolicy, jax_fill
from conformance.ops.kinds.window_layout import CONSTRAINTS, DimensionNumbers, Layout
from conformance.ops.kinds.windows import Hints, WindowGather
from conformance.ops.movement import INDEX_TYPE, verify_index_type
from conformance.ops.spellings import Mode, Number

INDEX_RANK = Rule("index-rank", "start_indices has a last axis, for the index vector")
COLLAPSED_SIZE = Rule("collapsed-size", "a collapsed dim's slice size is exactly 1")

# JAX sets the index vector's axis and the result type itself, and is stricter than C9.
_OWN_CONSTRAINTS = ("C2", "C9", "C22", "C23")


class LaxGatherAttrs(Attributes):
    dimension_numbers: DimensionNumbers
    slice_sizes: tuple[int, ...]
    mode: Mode = None
    fill_value: Number = None
    indices_are_sorted: bool = False
    unique_indices: bool = False


class LaxGather(WindowGather[LaxGatherAttrs]):
    name = "jax.lax.gather"
    aliases = ("gather", "lax.gather")
    Attrs = LaxGatherAttrs
    rules = (
        INDEX_TYPE,
        INDEX_RANK,
        COLLAPSED_SIZE,
        *(rule for name, rule in CONSTRAINTS.items() if name not in _OWN_CONSTRAINTS),
    )
    twin_attrs: ClassVar = {
        "dimension_numbers": {"offset_dims": (), "collapsed_slice_dims": (0,), "start_index_map": (0,)},
        "slice_sizes": (1,),
        "unique_indices": False,
    }
    settings: ClassVar = {"mode": ("clip", "fill", "promise_in_bounds")}

    def layout(self, attrs: LaxGatherAttrs, index_rank: int) -> Layout:
        numbers = vars(attrs.dimension_numbers)
        return Layout(**numbers, index_vector_dim=index_rank - 1, slice_sizes=attrs.slice_sizes)

    def hints(self, attrs: LaxGatherAttrs) -> Hints:
        return Hints(attrs.indices_are_sorted, attrs.unique_indices)

    def policy(self, attrs: LaxGatherAttrs) -> IndexPolicy:
        if attrs.mode == "clip":
            return IndexPolicy("outside", "clamp")
        return IndexPolicy("outside", "fill" if attrs.mode == "fill" else "undefined")

    def fill(self, dtype: str, attrs: LaxGatherAttrs) -> Array:
        return jax_fill(dtype, attrs.fill_value)

    def verify(self, args: Sequence[Tensor], attrs: LaxGatherAttrs) -> Iterator[Breach]:
        operand, start_indices = args
        yield from verify_index_type(start_indices)
        if not start_indices.rank:
            yield Breach(INDEX_RANK, "it is a scalar")
            return
        layout = self.layout(attrs, start_indices.rank)
        # With no indices, JAX doesn't ask whether a window fits.
        waived = "C21" if not start_indices.size and min(attrs.slice_sizes, default=0) >= 0 else None
        for breach in layout.breaches(operand, start_indices):
            if breach.rule.name not in (*_OWN_CONSTRAINTS, waived):
                yield breach
        sizes = [size for d, size in enumerate(attrs.slice_sizes) if d in layout.collapsed_slice_dims]
        yield from require(set(sizes) <= {1}, COLLAPSED_SIZE, f"those sizes are {sizes}")

    def draw_settings(self, dice: Dice) -> dict[str, Any]:
        return draw_jax_mode(dice, "promise_in_bounds") | ({"unique_indices": True} if dice.one_in(8) else {})
