"""`stablehlo.gather`"""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, get_args

from conformance.core.expectation import Breach
from conformance.core.tensor import Shape, Tensor
from conformance.ops.base import Attributes, require
from conformance.ops.drawing import Dice
from conformance.ops.indexing import IndexPolicy
from conformance.ops.kinds.window_layout import CONSTRAINTS, Layout
from conformance.ops.kinds.window_samples import VectorPlace
from conformance.ops.kinds.windows import Hints, WindowGather
from conformance.ops.movement import INDEX_TYPE, verify_index_type
from conformance.ops.spellings import DTypeName


class DimensionNumbers(Attributes):
    # As in the op's text form, an empty list may be left out.
    offset_dims: tuple[int, ...] = ()
    collapsed_slice_dims: tuple[int, ...] = ()
    start_index_map: tuple[int, ...] = ()
    operand_batching_dims: tuple[int, ...] = ()
    start_indices_batching_dims: tuple[int, ...] = ()
    index_vector_dim: int


class StablehloGatherAttrs(Attributes):
    dimension_numbers: DimensionNumbers
    slice_sizes: tuple[int, ...]
    indices_are_sorted: bool = False
    # A module spells out the result's type. These declare one, to put C22 and C23 to a target.
    result_shape: tuple[int, ...] | None = None
    result_dtype: DTypeName | None = None


class StablehloGather(WindowGather[StablehloGatherAttrs]):
    name = "stablehlo.gather"
    Attrs = StablehloGatherAttrs
    rules = (INDEX_TYPE, *CONSTRAINTS.values())
    twin_attrs: ClassVar = {
        "dimension_numbers": {"collapsed_slice_dims": (0,), "start_index_map": (0,), "index_vector_dim": 1},
        "slice_sizes": (1,),
        "result_shape": None,
        "result_dtype": None,
    }

    def layout(self, attrs: StablehloGatherAttrs, index_rank: int) -> Layout:
        return Layout(**vars(attrs.dimension_numbers), slice_sizes=attrs.slice_sizes)

    def hints(self, attrs: StablehloGatherAttrs) -> Hints:
        return Hints(sorted=attrs.indices_are_sorted)

    def policy(self, attrs: StablehloGatherAttrs) -> IndexPolicy:
        return IndexPolicy("outside", "clamp")

    def verify(self, args: Sequence[Tensor], attrs: StablehloGatherAttrs) -> Iterator[Breach]:
        yield from verify_index_type(args[1])
        yield from (breaches := list(self.layout(attrs, args[1].rank).breaches(*args)))
        if not breaches:
            dtype, shape = self.result_type(args, attrs)
            yield from require(
                attrs.result_shape in (None, shape), CONSTRAINTS["C22"], f"that is {list(shape)}"
            )
            yield from require(attrs.result_dtype in (None, dtype), CONSTRAINTS["C23"], f"that is {dtype}")

    def guess_result_type(self, args: Sequence[Tensor], attrs: StablehloGatherAttrs) -> tuple[str, Shape]:
        dtype, shape = self.result_type(args, attrs)
        declared = shape if attrs.result_shape is None else attrs.result_shape
        return attrs.result_dtype or dtype, tuple(max(size, 0) for size in declared)

    def native_attrs(self, attrs: StablehloGatherAttrs) -> dict[str, Any]:
        return attrs.model_dump(exclude={"result_shape", "result_dtype"})

    def draw_vector_place(self, dice: Dice) -> VectorPlace:
        place: VectorPlace = dice.pick(get_args(VectorPlace))
        return place
