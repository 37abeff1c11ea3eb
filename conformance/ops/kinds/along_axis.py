"""What gathers along one axis share."""

from abc import abstractmethod
from collections.abc import Sequence
from types import NoneType
from typing import Any, ClassVar, get_args

from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import A
from conformance.ops.drawing import LONG_AXES, Dice
from conformance.ops.faults import fault
from conformance.ops.indexing import IndexSpace
from conformance.ops.lowering import indices as index
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import Movement
from conformance.ops.site import Aborted, Feature, Site

NEGATIVE_AXIS = Feature(
    "negative_axis", "Negative axis", lambda site: None if site.attrs.axis is None else site.attrs.axis < 0
)


class AlongAxis(Movement[A]):
    """A gather whose indices all address one axis, which its attribute `axis` names."""

    params: ClassVar[tuple[str, ...]] = ("data", "indices")
    twin_shapes: ClassVar[tuple[Shape, ...]] = ((3,), (2,))
    twin_attrs: ClassVar = {"axis": 0}
    axis_attrs: ClassVar[tuple[str, ...]] = ("axis",)
    features: ClassVar[tuple[Feature, ...]] = (NEGATIVE_AXIS,)

    @abstractmethod
    def lower_along(self, g: Builder, data: Value, positions: Value, axis: int, attrs: A) -> Value:
        """Adds the gather itself, once every index is a position in range."""

    def axis(self, attrs: A) -> int | None:
        """Returns the axis as written: negative counts from the end, and None flattens the data."""
        axis: int | None = vars(attrs)["axis"]
        return axis

    def shape_and_axis(self, data: Tensor, attrs: A) -> tuple[Shape, int]:
        """Returns the data's shape, flattened if need be, and the axis counted from the front."""
        axis = self.axis(attrs)
        return ((data.size,), 0) if axis is None else (data.shape, axis % data.rank)

    def index_space(self, args: Sequence[Tensor], attrs: A) -> IndexSpace:
        shape, axis = self.shape_and_axis(args[0], attrs)
        return IndexSpace((shape[axis],))

    def indexed_axes(self, args: Sequence[Tensor], attrs: A) -> Sequence[int]:
        return () if self.axis(attrs) is None else (self.shape_and_axis(args[0], attrs)[1],)

    def lower(self, g: Builder, args: Sequence[Value], attrs: A) -> Value:
        data, indices = args
        if self.axis(attrs) is None:
            data = g.reshape(data, [g.product(data.shape)])
        axis = (self.axis(attrs) or 0) % data.rank
        positions = index.resolve(g, indices, data.shape[axis], self.policy(attrs))
        table = index.append_fill(g, data, axis, self.used_fill(data.dtype, attrs))
        return self.lower_along(g, table, positions, axis, attrs)


def draw_shape_and_axis(dice: Dice) -> tuple[list[int], int]:
    """Draws the data's shape and the indexed axis, which is now and then a long one."""
    shape = dice.shape(1)
    axis = dice.between(0, len(shape) - 1)
    if dice.one_in(16):
        shape[axis] = dice.pick(LONG_AXES)
    return shape, axis


def axis_of(site: Site) -> int:
    """Returns the indexed axis, counted from the front."""
    return site.indexed_axes[0] if site.indexed_axes else 0


@fault(AlongAxis)
def axis_ignored(site: Site) -> Array | None:
    """Always gathers along the first axis after the batch."""
    first = len(site.batch_axes) if hasattr(site.attrs, "batch_dims") else 0
    return None if site.attrs.axis is None else site.read_with(axis=first)


@fault(AlongAxis)
def negative_axis_means_last(site: Site) -> Array | None:
    """Takes any negative axis for -1."""
    return site.read_with(axis=-1) if (site.attrs.axis or 0) < 0 else None


def _can_flatten(op: Movement[Any]) -> bool:
    return NoneType in get_args(op.Attrs.model_fields["axis"].annotation)


@fault(AlongAxis, _can_flatten)
def no_axis_means_first(site: Site) -> Array | None:
    """Takes axis=None for axis 0, without flattening."""
    return site.read_with(axis=0) if site.attrs.axis is None else None


@fault(AlongAxis, scope="empty")
def empty_axis_refused(site: Site) -> None:
    """Refuses an empty axis even when no index reads it."""
    if not site.extents.all():
        raise Aborted("the axis is empty")


@fault(AlongAxis)
def unit_axis_gather_removed(site: Site) -> Array | None:
    """Removes a gather along an axis of size 1, however many indices there are."""
    return site.data[0] if site.extents.item() == 1 and len(site.shape) == site.data[0].ndim else None
