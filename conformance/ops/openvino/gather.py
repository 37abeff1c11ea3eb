"""OpenVINO's Gather: version 7 adds batch_dims, and 8 defines every index."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from conformance.core.expectation import Breach, Rule
from conformance.core.tensor import Array, Tensor
from conformance.ops.base import Attributes, Unmodelled, require
from conformance.ops.drawing import Dice, Sketch
from conformance.ops.faults import fault
from conformance.ops.indexing import IndexPolicy
from conformance.ops.kinds.along_axis import axis_of, draw_shape_and_axis
from conformance.ops.kinds.slices import SliceGather
from conformance.ops.kinds.tuples import BATCH_SIZES, BATCHING
from conformance.ops.movement import AXIS_RANGE, INDEX_TYPE, verify_axis, verify_index_type
from conformance.ops.site import Site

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
    twin_attrs: ClassVar = {"axis": 0, "batch_dims": 0}
    settings: ClassVar = {"version": (7, 8)}
    axis_attrs = ("axis", "batch_dims")
    is_plain = True
    features = (BATCHING, *SliceGather.features)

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

    def draw(self, dice: Dice) -> Sketch:
        version = dice.weighted({8: 8, 7: 1, 1: 1})
        shape, axis = draw_shape_and_axis(dice)
        batch = dice.between(0, axis) if version > 1 else 0
        indices = shape[:batch] + dice.shape(0, 2)
        from_end = batch - len(indices)
        negative = -len(shape) <= from_end < 0 and version > 1 and dice.one_in(4)
        attrs = {
            "axis": dice.axis(axis, len(shape)),
            "batch_dims": from_end if negative else batch,
            "version": version,
        }
        return Sketch([shape], indices, attrs, dice.weighted(self.index_dtypes))


@fault(Gather)
def negative_batch_dims_by_data_rank(site: Site) -> Array | None:
    """Counts a negative batch_dims from the data's rank and not the indices'."""
    written = site.attrs.batch_dims
    return site.read_with(batch_dims=written + site.data[0].ndim) if written < 0 else None


@fault(Gather)
def axis_assumed_after_batch(site: Site) -> Array | None:
    """Skips the data's axes between the batch dims and axis."""
    return site.read_moved(range(len(site.batch_axes), axis_of(site))) if site.batch_axes else None
