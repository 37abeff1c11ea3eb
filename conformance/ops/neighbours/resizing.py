"""Slice, Expand and Pad, which drop or add elements."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import Breach
from conformance.core.graph import Dim, Value, size_of
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes
from conformance.ops.drawing import Dice, DrawnCall, int64, tensor_of
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import broadcasts
from conformance.ops.neighbours.base import Neighbour, demand, normalised_axes, read_list
from conformance.ops.neighbours.exactness import NUMBERS
from conformance.ops.neighbours.layout import Rearrangement

_INDEX_TYPES = ("int32", "int64")
# ONNX Runtime reads these as "the start of the axis" when they end a backward slice.
_AMBIGUOUS_ENDS = (2**31 - 1, 2**63 - 1)


def _resized(g: Builder, x: Value, changed: Sequence[int], settings: Sequence[Value]) -> list[Dim]:
    """Returns the result's shape for a step that changes the lengths of these axes."""
    at_run_time = any(g.values_of(setting) is None for setting in settings)
    shape = list(x.shape)
    for axis in changed:
        g.dims.pin(shape[axis])  # a tracing target gets this case's bounds
        shape[axis] = g.dims.derive(g.result_sizes[axis], [shape[axis]], always_dynamic=at_run_time)
    return shape


class SliceAttrs(Attributes):
    """The bounds, unless they are inputs."""

    starts: tuple[int, ...] = ()
    ends: tuple[int, ...] = ()
    axes: tuple[int, ...] = ()
    steps: tuple[int, ...] = ()


class Slice(Rearrangement[SliceAttrs]):
    name = "onnx.Slice"
    params = ("data", "starts", "ends", "axes", "steps")
    optional = 4
    Attrs = SliceAttrs

    def static_axes(self, args: Sequence[Tensor], attrs: SliceAttrs) -> Iterator[tuple[int, int]]:
        return ((position, 0) for position in range(1, len(args)))

    def bounds_args(self, count: int) -> Sequence[int]:
        return range(1, count)

    def bounds(self, args: Sequence[Tensor], attrs: SliceAttrs) -> list[Sequence[int]]:
        """Returns the starts, ends, axes and steps, with their defaults."""
        demand(len(args) == 1 or attrs == SliceAttrs(), self, "takes inputs or attributes, not both", args)
        demand(len({arg.dtype for arg in args[1:]}) < 2, self, "needs bounds of one dtype", args)
        given = [read_list(self, arg, "bounds", _INDEX_TYPES) for arg in args[1:]]
        written: list[Sequence[int]] = [attrs.starts, attrs.ends, attrs.axes, attrs.steps]
        written[: len(given)] = given
        starts, ends, axes, steps = written
        found: list[Sequence[int]] = [starts, ends, axes or range(len(starts)), steps or [1 for _ in starts]]
        alike = {len(each) for each in (*found, *given)} == {len(starts)}
        demand(bool(starts) and alike, self, "needs starts, and as many ends, axes and steps", args)
        low, high = dtypes.integer_limits("int64")
        demand(all(low <= n <= high for each in found for n in each), self, "needs bounds of 64 bits", args)
        return found

    def ranges(self, args: Sequence[Tensor], attrs: SliceAttrs) -> dict[int, range]:
        """Returns the positions that are kept, for each axis that is named."""
        starts, ends, axes, steps = self.bounds(args, attrs)
        ranges = {}
        for axis, start, end, step in zip(
            normalised_axes(self, axes, args[0].rank), starts, ends, steps, strict=True
        ):
            size = args[0].shape[axis]
            demand(step != 0, self, "needs steps other than 0", args)
            agreed = step > 0 or not size or (start >= -size and end not in _AMBIGUOUS_ENDS)
            demand(agreed, self, f"can't go back from {start} to {end}: runtimes differ on that", args)
            ranges[axis] = range(size)[start:end:step]
        return ranges

    def result_type(self, args: Sequence[Tensor], attrs: SliceAttrs) -> tuple[str, Shape]:
        ranges, sizes = self.ranges(args, attrs), enumerate(args[0].shape)
        return args[0].dtype, tuple(len(ranges[axis]) if axis in ranges else size for axis, size in sizes)

    def evaluate(self, args: Sequence[Tensor], attrs: SliceAttrs) -> Array:
        at = [slice(None) for _ in args[0].shape]
        for start, end, axis, step in zip(*self.bounds(args, attrs), strict=True):
            at[axis] = slice(start, end, step)
        return args[0].values[tuple(at)].copy()

    def lower(self, g: Builder, args: Sequence[Value], attrs: SliceAttrs) -> Value:
        x, *bounds = args
        bounds = bounds or [g.integers(list(each)) for each in self.bounds(g.case_args, attrs)]
        ranges = self.ranges(g.case_args, attrs)
        return g.node("slice", [x, *bounds], x.dtype, _resized(g, x, list(ranges), bounds), ranges=ranges)

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        ranges = {}
        for axis in dice.order(arg.rank)[: dice.pick((1, 1, 2))]:
            size = arg.shape[axis]
            start = dice.pick((0, dice.between(0, max(size - 1, 0))))
            kept = range(
                start, dice.pick((size, dice.between(min(start + 1, size), size))), dice.pick((1, 1, 1, 2))
            )
            ranges[axis] = kept[::-1] if dice.one_in(5) else kept
        return self._draw_call(dice, arg, ranges)

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        if not result.rank:
            return None
        axis, step = dice.between(0, result.rank - 1), dice.pick((1, 1, 1, 1, 2, -1))
        start, shape = dice.pick((0, 0, 1, 2)), list(result.shape)
        kept = range(start, start + abs(step) * shape[axis], abs(step))[:: 1 if step > 0 else -1]
        shape[axis] = start + abs(step) * shape[axis] + dice.between(0, 2)
        stored = dice.tensor(result.dtype, shape).values
        np.moveaxis(stored, axis, 0)[list(kept)] = np.moveaxis(result.values, axis, 0)
        return self._draw_call(dice, Tensor.of(stored), {axis: kept})

    def _draw_call(self, dice: Dice, data: Tensor, ranges: dict[int, range]) -> DrawnCall:
        """Spells the positions to keep as bounds, some of them counted from the end or far past it."""
        rows = []
        for axis, kept in ranges.items():
            size, end = data.shape[axis], kept.stop
            if not 0 <= end < size:
                end = dice.pick((size, 2**63 - 1) if kept.step > 0 else (-size - 1, -(2**63)))
            elif dice.one_in(3):
                end -= size
            start = kept.start - size if dice.one_in(4) else kept.start
            rows.append((start, end, dice.axis(axis, data.rank), kept.step))
        return DrawnCall(data, *map(int64, zip(*rows, strict=True)))


class ExpandAttrs(Attributes):
    shape: tuple[int, ...] = ()  # or the second input


class Expand(Rearrangement[ExpandAttrs]):
    name = "onnx.Expand"
    params = ("input", "shape")
    optional = 1
    Attrs = ExpandAttrs

    def static_axes(self, args: Sequence[Tensor], attrs: ExpandAttrs) -> Iterator[tuple[int, int]]:
        return ((position, 0) for position in range(1, len(args)))

    def shape(self, args: Sequence[Tensor], attrs: ExpandAttrs) -> Shape:
        demand((len(args) > 1) != bool(attrs.shape), self, "needs a shape, as an input or an attribute", args)
        return tuple(read_list(self, args[1])) if len(args) > 1 else attrs.shape

    def result_type(self, args: Sequence[Tensor], attrs: ExpandAttrs) -> tuple[str, Shape]:
        shape = self.shape(args, attrs)
        fits = min(shape, default=0) >= 0 and broadcasts(args[0].shape, shape)
        demand(fits, self, f"can't broadcast with {list(shape)}", args[:1])
        return args[0].dtype, np.broadcast_shapes(args[0].shape, shape)

    def evaluate(self, args: Sequence[Tensor], attrs: ExpandAttrs) -> Array:
        return np.broadcast_to(args[0].values, self.result_type(args, attrs)[1]).copy()

    def lower(self, g: Builder, args: Sequence[Value], attrs: ExpandAttrs) -> Value:
        x, written = args[0], self.shape(g.case_args, attrs)
        shape = args[1] if len(args) > 1 else g.integers(written)
        g.dims.broadcast(x.shape, written)  # a tracing target gets this case's shape
        at_run_time = g.values_of(shape) is None
        padded = (*(1 for _ in g.result_sizes[x.rank :]), *x.shape)
        dims = [
            dim
            if size_of(dim) == size and (size != 1 or not at_run_time)
            else g.dims.derive(size, (), always_dynamic=at_run_time)
            for dim, size in zip(padded, g.result_sizes, strict=True)
        ]
        for before, after in zip(padded, dims, strict=True):
            if before != after:
                g.dims.pin(before)
        return g.node("expand", [x, shape], x.dtype, dims)

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        shape = [dice.between(1, 3) if size == 1 else dice.pick((size, size, 1)) for size in arg.shape]
        if not shape or dice.one_in(2):
            shape.insert(0, dice.between(1, 3))
        return DrawnCall(arg, int64(shape))

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        if not result.rank or not result.size:
            return None
        shape = dice.narrowed(result.shape)
        padded = [*(1 for _ in result.shape[len(shape) :]), *shape]
        corner = result.values[tuple(map(slice, padded))].reshape(shape).copy()
        return DrawnCall(Tensor.of(corner), int64(result.shape))


class PadAttrs(Attributes):
    mode: Literal["constant", "edge", "reflect"] = "constant"
    pads: tuple[int, ...] = ()  # or the second input


class Pad(Neighbour[PadAttrs]):
    name = "onnx.Pad"
    params = ("data", "pads", "constant_value")
    optional = 2
    Attrs = PadAttrs

    def data_args(self, count: int) -> Sequence[int]:
        return (0, 2) if count > 2 else (0,)

    def static_axes(self, args: Sequence[Tensor], attrs: PadAttrs) -> Iterator[tuple[int, int]]:
        if len(args) > 1:
            yield 1, 0

    def bounds_args(self, count: int) -> Sequence[int]:
        return (1,) if count > 1 else ()

    def widths(self, args: Sequence[Tensor], attrs: PadAttrs) -> list[tuple[int, int]]:
        """Returns what is added before and after each axis. A negative number removes elements."""
        demand(len(args) == 1 or not attrs.pads, self, "takes its pads once", args)
        pads, rank = read_list(self, args[1]) if len(args) > 1 else attrs.pads, args[0].rank
        demand(len(pads) == 2 * rank > 0, self, "needs an axis, and two pads for each", args)
        return list(zip(pads[:rank], pads[rank:], strict=True))

    def verify(self, args: Sequence[Tensor], attrs: PadAttrs) -> Iterator[Breach]:
        data = args[0]
        demand(data.dtype in ("bool", *NUMBERS), self, f"takes bool, {', '.join(NUMBERS)}", args)
        if len(args) > 2:
            fits = (args[2].dtype, args[2].shape, attrs.mode) == (data.dtype, (), "constant")
            demand(fits, self, "takes a value only in constant mode, as a scalar of the data's dtype", args)
        for size, pair in zip(data.shape, self.widths(args, attrs), strict=True):
            if attrs.mode == "constant":
                fits = size + sum(min(width, 0) for width in pair) >= 0
            else:
                fits = min(pair) >= 0 and data.size > 0 and (attrs.mode == "edge" or max(pair) < size)
            demand(fits, self, f"can't pad an axis of {size} by {list(pair)} in {attrs.mode} mode", args)
        return iter(())

    def result_type(self, args: Sequence[Tensor], attrs: PadAttrs) -> tuple[str, Shape]:
        pairs = zip(args[0].shape, self.widths(args, attrs), strict=True)
        return args[0].dtype, tuple(size + sum(pair) for size, pair in pairs)

    def evaluate(self, args: Sequence[Tensor], attrs: PadAttrs) -> Array:
        widths = np.array(self.widths(args, attrs))
        cuts = zip(args[0].shape, np.minimum(widths, 0), strict=True)
        kept = args[0].values[tuple(slice(-before, size + after) for size, (before, after) in cuts)]
        if len(args) > 2:
            return np.pad(kept, np.maximum(widths, 0), constant_values=args[2].values)
        return np.pad(kept, np.maximum(widths, 0), attrs.mode)

    def lower(self, g: Builder, args: Sequence[Value], attrs: PadAttrs) -> Value:
        x, widths = args[0], self.widths(g.case_args, attrs)
        pads = args[1] if len(args) > 1 else g.integers(attrs.pads)
        shape = _resized(g, x, [axis for axis, pair in enumerate(widths) if any(pair)], [pads])
        return g.node("pad", [x, pads, *args[2:]], x.dtype, shape, mode=attrs.mode, widths=widths)

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        pads = [dice.weighted({0: 7, 1: 3, 2: 1, -1: 1}) for _ in range(2 * arg.rank)]
        return self._draw_call(dice, arg, pads)

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        fronts = [dice.between(0, 1) if size > 1 else 0 for size in result.shape]
        backs = [dice.between(0, 1) if size > 2 else 0 for size in result.shape]
        kept = tuple(slice(a, size - b) for a, b, size in zip(fronts, backs, result.shape, strict=True))
        return self._draw_call(dice, Tensor.of(result.values[kept].copy()), [*fronts, *backs])

    def _draw_call(self, dice: Dice, data: Tensor, pads: list[int]) -> DrawnCall:
        if dice.one_in(3):
            return DrawnCall(data, int64(pads), tensor_of(dice.between(0, 2), data.dtype))
        return DrawnCall(data, int64(pads), mode=dice.weighted({"constant": 3, "edge": 1, "reflect": 1}))
