"""`com.microsoft.GatherBlockQuantized`: a Gather from a table that is quantised in blocks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np
from pydantic import ConfigDict, Field

from conformance.core import dtypes
from conformance.core.expectation import Breach, Rule
from conformance.core.graph import Value
from conformance.core.program import Program, Step
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes, Unmodelled, require
from conformance.ops.drawing import WIDE_INTEGERS, Dice, Sketch
from conformance.ops.editing import with_step
from conformance.ops.faults import accepts, fault
from conformance.ops.indexing import IndexPolicy
from conformance.ops.kinds.slices import SliceGather
from conformance.ops.lowering.builder import Builder
from conformance.ops.microsoft.blocks import Blocks, exact_scales, lower_numbers, lower_table, unpacked
from conformance.ops.movement import AXIS_RANGE, blank, verify_axis
from conformance.ops.site import Feature, Site

DATA_TYPE = Rule("data-type", "the data is int4, uint4 or uint8")
INDEX_TYPE = Rule("index-type", "the indices are int32 or int64")
SCALE_TYPE = Rule("scale-type", "the scales are float32, float16 or bfloat16")
ZERO_POINT_TYPE = Rule("zero-point-type", "the zero points have the data's dtype")
BITS = Rule("bits", "bits is 4, or for uint8 data 2, 4 or 8")
BLOCK_SIZE = Rule("block-size", "block_size is a power of 2, and 16 or more")
UINT8_AXES = Rule("uint8-axes", "uint8 data has gather_axis 0, and another quantize_axis if it is packed")
SCALE_SHAPE = Rule("scale-shape", "there is one scale for each block")
ZERO_POINT_SHAPE = Rule("zero-point-shape", "there is one zero point for each block, packed as the data is")

_STORED = (*dtypes.FOUR_BIT, "uint8")
_SCALES, _ZERO_POINTS = 2, 3  # among the args


class GatherBlockQuantizedAttrs(Attributes):
    model_config = ConfigDict(serialize_by_alias=True)

    axis: int = Field(0, alias="gather_axis")  # as its kind calls it
    quantize_axis: int = 1
    block_size: int = 128
    bits: int = 4

    def per_element(self, dtype: str) -> int:
        """Returns how many numbers each stored element holds."""
        return 8 // self.bits if dtype == "uint8" else 1

    def default_zero_point(self, dtype: str) -> int:
        return 1 << (self.bits - 1) if dtype == "uint8" else 0


_Attrs = GatherBlockQuantizedAttrs


@dataclass(frozen=True)
class _TypedSketch(Sketch):
    data_dtypes: tuple[str, ...] = ()  # one for each of `data_shapes`


def _has_partial_block(site: Site) -> bool:
    shape = site.op.tables(site.args, site.attrs)[0].shape
    return bool(shape[site.attrs.quantize_axis] % site.attrs.block_size)


class GatherBlockQuantized(SliceGather[_Attrs]):
    name = "com.microsoft.GatherBlockQuantized"
    dialect = "com.microsoft"
    params = ("data", "indices", "scales", "zero_points")
    optional = 1
    constant_args = (0, 2, 3)
    Attrs = GatherBlockQuantizedAttrs
    copies = False
    rules = (
        *(DATA_TYPE, INDEX_TYPE, SCALE_TYPE, ZERO_POINT_TYPE),
        *(AXIS_RANGE, BITS, BLOCK_SIZE, UINT8_AXES, SCALE_SHAPE, ZERO_POINT_SHAPE),
    )
    index_dtypes = WIDE_INTEGERS
    axis_attrs = ("axis", "quantize_axis")
    twin_shapes = ((3, 16), (2,), (3, 1))
    twin_attrs: ClassVar = {"gather_axis": 0, "quantize_axis": 1, "block_size": 16, "bits": 4}
    features = (
        Feature("zero_points", "Zero points", lambda site: len(site.args) > _ZERO_POINTS, "types"),
        Feature("partial_block", "A last block that isn't full", _has_partial_block),
        Feature("bits", "Bits", lambda site: site.attrs.bits, "program", phrase="{} bits", ordinary=("4",)),
        *SliceGather.features,
    )
    immune_to = ("bounds-from-first-run", "strides-from-first-run")  # the table's shape is static

    def policy(self, attrs: _Attrs) -> IndexPolicy:
        return IndexPolicy("wrap", "fill")

    def verify(self, args: Sequence[Tensor], attrs: _Attrs) -> Iterator[Breach]:
        if args[0].dtype in dtypes.FLOAT8:
            raise Unmodelled(f"{self.name} is covered for integer data only")
        # Each stage takes those before it for granted.
        for stage in (_verify_types, _verify_attrs, _verify_uint8_axes, self._verify_shapes):
            if breaches := list(stage(args, attrs)):
                return iter(breaches)
        return iter(())

    def _verify_shapes(self, args: Sequence[Tensor], attrs: _Attrs) -> Iterator[Breach]:
        due = self.derived_shapes(args[0], attrs)
        for position, rule in ((_SCALES, SCALE_SHAPE), (_ZERO_POINTS, ZERO_POINT_SHAPE))[: len(args) - 2]:
            how = f"they are {args[position]}, and {args[0]} needs {list(due[position])}"
            yield from require(args[position].shape == due[position], rule, how)

    def derived_shapes(self, data: Tensor, attrs: _Attrs) -> dict[int, Shape]:
        shape = list(self.shape_and_axis(data, attrs)[0])
        shape[attrs.quantize_axis] = math.ceil(shape[attrs.quantize_axis] / attrs.block_size)
        packed = math.ceil(shape[-1] / attrs.per_element(data.dtype))
        return {_SCALES: tuple(shape), _ZERO_POINTS: (*shape[:-1], packed)}

    def shape_and_axis(self, data: Tensor, attrs: _Attrs) -> tuple[Shape, int]:
        return (*data.shape[:-1], data.shape[-1] * attrs.per_element(data.dtype)), attrs.axis % data.rank

    def result_type(self, args: Sequence[Tensor], attrs: _Attrs) -> tuple[str, Shape]:
        return args[_SCALES].dtype, super().result_type(args[:_SCALES], attrs)[1]

    def guess_result_type(self, args: Sequence[Tensor], attrs: _Attrs) -> tuple[str, Shape]:
        return args[_SCALES].dtype, ()

    def data_args(self, count: int) -> Sequence[int]:
        return (0,)

    def tables(self, args: Sequence[Tensor], attrs: _Attrs) -> list[Tensor]:
        shape, _ = self.shape_and_axis(args[0], attrs)
        return [Tensor(args[_SCALES].dtype, shape, lambda: _blocks(args, attrs).table())]

    def setting(self, position: int, arg: Tensor) -> Array | None:
        return exact_scales(arg.dtype, arg.shape) if position == _SCALES else None

    def static_axes(self, args: Sequence[Tensor], attrs: _Attrs) -> Iterator[tuple[int, int]]:
        # The contract calls all but the indices constants.
        return ((at, axis) for at, arg in enumerate(args) if at != 1 for axis in range(arg.rank))

    def native_attrs(self, attrs: _Attrs) -> dict[str, Any]:
        return attrs.model_dump(exclude_defaults=True)  # the first releases have no `bits`

    def lower(self, g: Builder, args: Sequence[Value], attrs: _Attrs) -> Value:
        data, indices, scales, *given = args
        dtype, per_element = scales.dtype, attrs.per_element(data.dtype)
        zero_points = None
        if given:
            zero_points = lower_numbers(g, given[0], per_element, dtype)
            if zero_points.shape != scales.shape:  # a row's last byte isn't full
                zero_points = g.gather(zero_points, g.iota(scales.shape[-1]), scales.rank - 1)
        elif default := attrs.default_zero_point(data.dtype):
            zero_points = g.constant(np.array(default, dtypes.to_numpy(dtype)))
        numbers = lower_numbers(g, data, per_element, dtype)
        table = lower_table(
            g, numbers, scales, zero_points, attrs.quantize_axis % data.rank, attrs.block_size
        )
        return super().lower(g, [table, indices], attrs)

    def twin_args(self, data_dtype: str, index_dtype: str) -> list[Array]:
        stored = data_dtype if data_dtype in _STORED else "uint4"
        data, indices, scales = self.twin_shapes
        data = (data[0], data[1] // 2) if stored == "uint8" else data
        return [blank(stored, data).values, blank(index_dtype, indices).values, np.ones(scales, np.float32)]

    def plain_calls(self, index_shape: list[int], length: int, width: int) -> Iterator[Sketch]:
        shapes = [[length, 8 * width], [length, min(width, 1)]]  # one block, whether or not bytes are packed
        yield _TypedSketch(shapes, index_shape, {"block_size": 64}, data_dtypes=("uint4", "float32"))

    def draw_shapes(self, dice: Dice, settings: dict[str, Any]) -> Sketch:
        stored, shape = dice.pick(_STORED), dice.shape(2, 3)
        is_uint8, last = stored == "uint8", len(shape) - 1
        quantize_axis = last if is_uint8 or dice.one_in(2) else dice.between(0, last)
        attrs = {
            "gather_axis": dice.axis(0 if is_uint8 else dice.between(0, last), len(shape)),
            "quantize_axis": dice.axis(quantize_axis, len(shape)),
            "block_size": dice.weighted({16: 6, 32: 2, 128: 1}),
            "bits": dice.pick((2, 4, 8)) if is_uint8 else 4,
        }
        parsed = self.Attrs.model_validate(attrs)
        length = parsed.block_size * dice.between(1, 3) - (0 if dice.one_in(2) else dice.between(1, 15))
        shape[quantize_axis] = math.ceil(length / parsed.per_element(stored))
        derived = self.derived_shapes(blank(stored, shape), parsed)
        count = dice.between(2, 3)  # without or with zero points
        shapes = [shape, list(derived[_SCALES]), list(derived[_ZERO_POINTS])][:count]
        data_dtypes = (stored, dice.pick(("float32", "float16")), stored)[:count]
        return _TypedSketch(shapes, dice.shape(0, 2), attrs, data_dtypes=data_dtypes)

    def sketched_args(self, sketch: Sketch) -> list[Tensor]:
        assert isinstance(sketch, _TypedSketch)
        data, scales, *zero_points = map(blank, sketch.data_dtypes, sketch.data_shapes)
        scales = Tensor.of(exact_scales(scales.dtype, scales.shape))
        return [data, blank(sketch.index_dtype, sketch.index_shape), scales, *zero_points]

    def fewer_args(self, program: Program, step: Step) -> Iterator[Program]:
        if len(step.args) > _ZERO_POINTS:
            fewer = with_step(program, step, replace(step, args=step.args[:_ZERO_POINTS]))
            yield fewer.up_to(len(fewer.steps) - 1)


def _verify_types(args: Sequence[Tensor], attrs: _Attrs) -> Iterator[Breach]:
    data, indices, scales, *zero_points = args
    yield from require(data.dtype in _STORED, DATA_TYPE, f"it is {data.dtype}")
    yield from require(indices.dtype in WIDE_INTEGERS, INDEX_TYPE, f"they are {indices.dtype}")
    yield from require(
        scales.dtype in ("float32", "float16", "bfloat16"), SCALE_TYPE, f"they are {scales.dtype}"
    )
    for each in zero_points:
        yield from require(each.dtype == data.dtype, ZERO_POINT_TYPE, f"they are {each.dtype}")


def _verify_attrs(args: Sequence[Tensor], attrs: _Attrs) -> Iterator[Breach]:
    data, size = args[0], attrs.block_size
    for axis in (attrs.axis, attrs.quantize_axis):
        yield from verify_axis(axis, data.rank)
    allowed = (2, 4, 8) if data.dtype == "uint8" else (4,)
    yield from require(attrs.bits in allowed, BITS, f"it is {attrs.bits} for {data.dtype}")
    yield from require(size >= 16 and size.bit_count() == 1, BLOCK_SIZE, f"it is {size}")


def _verify_uint8_axes(args: Sequence[Tensor], attrs: _Attrs) -> Iterator[Breach]:
    data = args[0]
    gathered, quantised = attrs.axis % data.rank, attrs.quantize_axis % data.rank
    is_packed = attrs.per_element(data.dtype) > 1
    if data.dtype == "uint8" and (gathered != 0 or (is_packed and quantised == 0)):
        yield Breach(UINT8_AXES, f"they are {attrs.axis} and {attrs.quantize_axis}")
    elif is_packed and quantised != data.rank - 1:
        raise Unmodelled(
            "the contract doesn't say how zero points are packed unless quantize_axis is the last"
        )


def _blocks(args: Sequence[Tensor], attrs: _Attrs) -> Blocks:
    data, _, scales, *given = args
    per_element = attrs.per_element(data.dtype)
    zero_points = np.full(scales.shape, attrs.default_zero_point(data.dtype))
    if given:
        zero_points = unpacked(given[0].values, per_element)[..., : scales.shape[-1]]
    integers = unpacked(data.values, per_element)
    return Blocks(integers, scales.values, zero_points, attrs.quantize_axis % data.rank, attrs.block_size)


def _misread(site: Site, **parts: Any) -> Array:
    """Returns the result when some of the table's `Blocks` are misread."""
    return site.read(data=[replace(_blocks(site.args, site.attrs), **parts).table()])


@fault(GatherBlockQuantized)
def zero_points_ignored(site: Site) -> Array:
    """Uses the default zero point although others are given."""
    return _misread(site, zero_points=_blocks(site.args[:_ZERO_POINTS], site.attrs).zero_points)


@fault(GatherBlockQuantized)
def uint4_centred_by_default(site: Site) -> Array | None:
    """Gives uint4 data a default zero point of 8, as packed uint8 data has."""
    if site.dtype != "uint4" or len(site.args) > _ZERO_POINTS:
        return None
    return _misread(site, zero_points=np.full(site.args[_SCALES].shape, 8))


@fault(GatherBlockQuantized)
def default_zero_point_of_4_bits(site: Site) -> Array | None:
    """Gives uint8 data a default zero point of 8, whatever `bits` is."""
    if site.dtype != "uint8" or len(site.args) > _ZERO_POINTS:
        return None
    return _misread(site, zero_points=np.full(site.args[_SCALES].shape, 8))


@fault(GatherBlockQuantized)
def high_bits_unpacked_first(site: Site) -> Array | None:
    """Takes a byte's numbers from its highest bits down."""
    integers = _blocks(site.args, site.attrs).integers
    by_byte = integers.reshape(-1, site.attrs.per_element(site.dtype))
    return _misread(site, integers=by_byte[:, ::-1].reshape(integers.shape))


@fault(GatherBlockQuantized)
def zero_point_rows_not_padded(site: Site) -> Array | None:
    """Reads packed zero points as one run, though each row starts with a new byte."""
    if len(site.args) <= _ZERO_POINTS:
        return None
    run = unpacked(site.args[_ZERO_POINTS].values, site.attrs.per_element(site.dtype))
    return _misread(site, zero_points=np.resize(run, site.args[_SCALES].shape))


@fault(GatherBlockQuantized)
def blocks_cross_rows(site: Site) -> Array:
    """Finds an element's scale from its flat position, as if every row were whole blocks of the last axis."""
    blocks = _blocks(site.args, site.attrs)
    places = np.arange(blocks.integers.size).reshape(blocks.integers.shape) // blocks.size
    scales, zero_points = (each.take(places, mode="wrap") for each in (blocks.scales, blocks.zero_points))
    return _misread(site, scales=scales, zero_points=zero_points, size=1)


@fault(GatherBlockQuantized)
def block_size_always_16(site: Site) -> Array:
    """Changes to the next scale after 16 elements, whatever block_size is."""
    blocks = _blocks(site.args, site.attrs)
    places = np.arange(blocks.integers.shape[blocks.axis]) // 16
    scales, zero_points = (
        each.take(places, blocks.axis, mode="wrap") for each in (blocks.scales, blocks.zero_points)
    )
    return _misread(site, scales=scales, zero_points=zero_points, size=1)


@fault(GatherBlockQuantized)
def scales_through_float16(site: Site) -> Array:
    """Stores the scales as float16."""
    scales = site.args[_SCALES].values
    return _misread(site, scales=scales.astype(np.float16).astype(scales.dtype))


ACCEPTS_ANY_BLOCK_SIZE = accepts("any-block-size", BLOCK_SIZE.name, "a block size that is no power of 2")
ACCEPTS_UNFIT_SCALES = accepts("unfit-scales", SCALE_SHAPE.name, "more or fewer scales than blocks")
ACCEPTS_UNFIT_ZERO_POINTS = accepts("unfit-zero-points", ZERO_POINT_SHAPE.name, "too few zero points")
