"""A cut's inputs and the types of its values, at sizes for which each of its nodes is valid."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice, product
from typing import Any

import numpy as np
from pydantic import ValidationError

from conformance.core.graph import Dim, Symbol
from conformance.core.tensor import Array, Tensor
from conformance.models.cuts.inputs import (
    CutInput,
    Misfit,
    Use,
    inputs_of,
    shortened,
    size_cuts,
    with_equal_settings_shared,
)
from conformance.models.cuts.wiring import Cut
from conformance.models.graph import MOST_ELEMENTS, ModelNode
from conformance.ops.base import InvalidValues, NoAnswer, Unmodelled
from conformance.ops.registry import FAMILY, OPS

_OTHER_SIZES = (2, 3, 4, 1, 6, 8)
_MOST_ELEMENTS_AT_FULL_SIZE = 2**24
_MOST_TRIES = 200
_LARGEST_GROWTH = 16  # of a neighbour's result over its args, once it is huge


@dataclass(frozen=True)
class SizedCut:
    cut: Cut
    by_key: dict[str, CutInput]  # several keys may share an input
    lengths: dict[int, int]  # to which huge axes were cut

    @staticmethod
    def of(cut: Cut, shapes: Mapping[str, tuple[Dim | None, ...]], *, full_size: bool) -> "SizedCut":
        """Takes `shapes` in place of the model's where it has one. Raises Misfit."""
        whole = inputs_of(cut, shapes)
        lengths = {} if full_size else size_cuts(whole)
        inputs = with_equal_settings_shared([shortened(item, lengths) for item in whole])
        sized = SizedCut(cut, inputs, lengths)
        is_affordable = sum(math.prod(item.sizes) for item in whole) <= _MOST_ELEMENTS_AT_FULL_SIZE
        if lengths and is_affordable and sized._upsets_a_reshape():
            return SizedCut.of(cut, shapes, full_size=True)
        return sized._at_fitting_sizes()

    def _upsets_a_reshape(self) -> bool:
        try:
            self.types({})
        except Misfit as misfit:
            is_known = not any(item.is_unknown_size for item in self.inputs)
            return is_known and misfit.node is not None and misfit.node.op == "onnx.Reshape"
        return False

    @property
    def inputs(self) -> list[CutInput]:
        return list(dict.fromkeys(self.by_key.values()))

    def _at_fitting_sizes(self) -> "SizedCut":
        """Looks for other dynamic sizes if a Reshape refuses these, as one to a constant shape may."""
        if any(item.value.fed is not None for item in self.inputs) or not self._upsets_a_reshape():
            return self
        symbols = list({dim: 0 for item in self.inputs for dim in item.shape if isinstance(dim, Symbol)})
        choices = islice(product(_OTHER_SIZES, repeat=len(symbols)), _MOST_TRIES)
        for sizes in sorted(choices, key=lambda sizes: sizes.count(1)):
            new: dict[Dim, Dim] = {old: replace(old, size=n) for old, n in zip(symbols, sizes, strict=True)}
            resized = {item: _with_dims(item, new) for item in self.inputs}
            other = replace(self, by_key={key: resized[item] for key, item in self.by_key.items()})
            with suppress(Misfit):
                other.types({})
                return other
        return self

    def types(self, values: Mapping[str, str | Array]) -> dict[str, Tensor]:
        """Returns each value's type by its key, given some inputs' values by name. Raises Misfit."""
        tensors = {}
        for key, item in self.by_key.items():
            known = values.get(item.name, item.literal)
            plain = partial(item.filled, 0 if item.use is Use.INDEX else 1)
            make = known.copy if isinstance(known, np.ndarray) else plain
            tensors[key] = Tensor(item.dtype, item.sizes, make)
        for node in self.cut.nodes:
            try:
                tensors[node.outs[0]] = self._result(node, tensors)
            except (InvalidValues, NoAnswer) as problem:
                raise Misfit(node, f"it is invalid: {problem.breach}") from None
            except ValidationError as error:
                first = error.errors()[0]
                place = ".".join(map(str, first["loc"]))
                raise Misfit(node, f"it is invalid: {place}: {first['msg']}") from None
            except Unmodelled as error:
                raise Misfit(node, str(error)) from None
        return tensors

    def attrs(self, node: ModelNode, types: Mapping[str, Tensor]) -> Any:
        written = node.attrs
        if "slice_sizes" in written:
            sizes = zip(written["slice_sizes"], types[node.args[0]].shape, strict=False)
            windows = [whole if size is None else self.lengths.get(size, size) for size, whole in sizes]
            written = written | {"slice_sizes": windows}
        return OPS[str(node.op)].Attrs.model_validate(written)

    def _result(self, node: ModelNode, types: Mapping[str, Tensor]) -> Tensor:
        op, args = OPS[str(node.op)], [types[arg] for arg in node.args]
        if not op.takes(len(args)):
            raise Misfit(node, f"it is invalid: it has {len(args)} inputs")
        attrs = self.attrs(node, types)
        if breach := next(iter(op.verify(args, attrs)), None):
            raise Misfit(node, f"it is invalid: {breach}")
        result = Tensor(*op.result_type(args, attrs), cache(partial(op.evaluate, args, attrs)))
        if op.name in FAMILY:
            with suppress(NoAnswer):  # these values aren't the case's own
                FAMILY[op.name].check_values(args, attrs)
        elif result.size > max(MOST_ELEMENTS, _LARGEST_GROWTH * sum(arg.size for arg in args)):
            raise Misfit(node, "its result is huge")
        if node is not self.cut.focus and not self._is_as_stated(node, result):
            raise Misfit(node, "its result isn't of the type that the model states")
        return result

    def _is_as_stated(self, node: ModelNode, result: Tensor) -> bool:
        stated = self.cut.wiring.graph.values[node.outs[0]].shape
        if stated is None or self.lengths:
            return True
        sizes = zip(stated, result.shape, strict=False)
        return len(stated) == result.rank and all(a == b for a, b in sizes if isinstance(a, int))


def _with_dims(item: CutInput, new: Mapping[Dim, Dim]) -> CutInput:
    shape = tuple(new.get(dim, dim) for dim in item.shape)
    return replace(item, shape=shape) if item.literal is None else item
