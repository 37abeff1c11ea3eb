"""The model of features: which combinations are legal for an op. The oracle decides."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import Answer
from conformance.core.program import Input, Program, Step, own_symbol
from conformance.core.tensor import Tensor
from conformance.ops import features, oracle
from conformance.ops.base import Attributes, Unmodelled
from conformance.ops.drawing import Sketch
from conformance.ops.indexing import IndexSpace
from conformance.ops.movement import Movement
from conformance.ops.registry import FAMILY
from conformance.ops.site import Site
from conformance.tools.coverage import axes
from conformance.tools.coverage.axes import Combination, Values

_LENGTH, _WIDTH = 5, 3
_INDEX_SHAPES: tuple[list[int], ...] = ([], [4], [2, 4], [0], [0, 4])
_INDEX_VALUES = ("in range", "negative", "out of range")
# A dialect's contracts take any dtype that it has, so the oracle doesn't know of these.
_LACKING = {"openvino": dtypes.COMPLEX}
SHAPES = ("static", "dynamic")
# Whether the data is constant, and whether the indices are.
CONSTANTS = {"none": (False, False), "data": (True, False), "indices": (False, True), "all": (True, True)}


@dataclass(frozen=True, eq=False)
class Form:
    """The simplest valid call that has some values on the form's axes."""

    site: Site
    attrs: dict[str, Any]  # as a spec gives them
    values: Values


@dataclass(frozen=True, eq=False)
class Point:
    """A form with a value on each of the other small axes too. Dynamic shapes let points share a compile."""

    form: Form
    index_dtype: str
    constants: str
    shapes: str

    @property
    def op(self) -> str:
        return self.form.site.step.op

    @property
    def values(self) -> Values:
        inputs = (features.INDEX_DTYPE.key, self.index_dtype), (features.CONSTANTS.key, self.constants)
        return (*self.form.values, *inputs)

    def is_constant(self, position: int) -> bool:
        data, indices = CONSTANTS[self.constants]
        return indices if position in self.form.site.index_args else data

    def dynamic_axes(self, position: int) -> list[int]:
        site = self.form.site
        if self.shapes == "static" or self.is_constant(position):
            return []
        static = set(site.op.static_axes(site.args, site.attrs))
        return [axis for axis in range(site.args[position].rank) if (position, axis) not in static]

    def program(self) -> Program:
        site, inputs = self.form.site, []
        for position, item in enumerate(site.program.inputs):
            if position in site.index_args:
                item = item.with_values(item.tensor.values.astype(self.index_dtype))
            dynamic = {axis: own_symbol(item.name, axis) for axis in self.dynamic_axes(position)}
            inputs.append(replace(item, constant=self.is_constant(position), dynamic=dynamic))
        return replace(site.program, inputs=tuple(inputs))


@cache
def legal_points(name: str) -> list[Point]:
    op = FAMILY[name]
    found = []
    for form, dtype, constants in product(_forms(op), axes.common_index_dtypes(op), CONSTANTS):
        dynamic = Point(form, dtype, constants, "dynamic")
        found.append(replace(dynamic, shapes="static"))
        if any(map(dynamic.dynamic_axes, range(len(form.site.args)))):
            found.append(dynamic)
    return found


def plain_form(name: str) -> Form:
    """Returns the first plain form of the highest index rank."""
    forms = [point.form for point in legal_points(name) if axes.is_plain(point.form.site)]
    return max(forms, key=lambda form: form.site.indices.ndim)


def legal_small_combinations(name: str) -> set[Combination]:
    return {each for point in legal_points(name) for each in axes.small_combinations(name, point.values)}


def legal_plain_combinations(name: str) -> set[Combination]:
    op = FAMILY[name]
    keys = [axis.key for axis in axes.PLAIN_AXES]
    rows = product(_data_dtypes(op), axes.common_index_dtypes(op), SHAPES)
    return {Combination(name, tuple(zip(keys, row, strict=True))) for row in rows}


def _data_dtypes(op: Movement[Any]) -> Iterator[str]:
    site = plain_form(op.name).site
    for dtype in dtypes.KNOWN:
        args = list(site.args)
        for position in site.data_args:
            args[position] = Tensor.of(np.zeros(args[position].shape, dtypes.to_numpy(dtype)))
        if dtype not in _LACKING.get(op.dialect, ()) and _answered_site(op, args, site.attrs):
            yield dtype


def _forms(op: Movement[Any]) -> list[Form]:
    found: dict[Values, Form] = {}
    for index_shape, length, width in product(_INDEX_SHAPES, (_LENGTH, 1, 0), (_WIDTH, 0)):
        calls = op.plain_calls(index_shape, length, width)
        for sketch, mode, index_values in product(calls, axes.modes(op), _INDEX_VALUES):
            attrs = sketch.attrs | ({"mode": mode} if mode else {})
            typed = replace(sketch, attrs=attrs, index_dtype=axes.common_index_dtypes(op)[-1])
            if site := _sketched_site(op, typed, index_values):
                values = axes.values_at(site, axes.FORM_AXES)
                found.setdefault(values, Form(site, attrs, values))
    return list(found.values())


def _sketched_site(op: Movement[Any], sketch: Sketch, index_values: str) -> Site | None:
    """Returns the sketched call with such indices, unless it is invalid or undefined."""
    args, attrs = op.sketched_args(sketch), op.Attrs(**sketch.attrs)
    if any(op.verify(args, attrs)):
        return None
    for position, space in op.index_spaces(args, attrs).items():
        edges = np.resize(_edges(space, index_values), args[position].shape)
        args[position] = Tensor.of(edges.astype(sketch.index_dtype))
    return _answered_site(op, args, attrs)


def _answered_site(op: Movement[Any], args: Sequence[Tensor], attrs: Attributes) -> Site | None:
    names = tuple(f"arg{position}" for position in range(len(args)))
    program = Program(tuple(map(Input, names, args)), (Step(op.name, names, attrs),))
    with suppress(Unmodelled):
        if isinstance(oracle.expect(program), Answer):
            return features.site_under_test(program)
    return None


def _edges(space: IndexSpace, index_values: str) -> Sequence[int]:
    """Returns indices of which the first, and so any number, have these values. All fit 32 bits."""
    extent, length = space.extents[0], (space.lengths or space.extents)[0]
    if index_values == "in range":
        return [extent - 1, 0, extent // 2, extent // 4, 0]
    if index_values == "negative":
        return [extent - 1 - length, -length, extent // 2, 0, extent // 4 - length]
    return [extent, -length - 1, extent - 1, -1, extent + 2, 0, -length]
