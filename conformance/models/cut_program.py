"""A cut as a spec's entry, with rows of values that the model could give it."""

import math
import pickle
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from itertools import islice, product
from typing import Any

import numpy as np
from pydantic import ValidationError

from conformance.core import dtypes, need
from conformance.core.case import Case
from conformance.core.expectation import Answer
from conformance.core.graph import Dim, Symbol
from conformance.core.literals import to_literal
from conformance.core.tensor import Array, Tensor, format_index
from conformance.models.cut_inputs import (
    CutInput,
    Misfit,
    Use,
    fitted_values,
    inputs_of,
    shortened,
    size_cuts,
    with_equal_settings_shared,
)
from conformance.models.cuts import Cut
from conformance.models.fitting import fitted
from conformance.models.graph import ModelNode, ModelValue
from conformance.models.naming import dimension_names, unused_name
from conformance.models.sites import Unusable, site_of
from conformance.ops import oracle
from conformance.ops.base import InvalidValues, NoAnswer, Unmodelled
from conformance.ops.neighbours.exactness import NUMBERS
from conformance.ops.neighbours.outputs import Outputs
from conformance.ops.neighbours.quantisation import Quantisation
from conformance.ops.registry import FAMILY, OPS
from conformance.specs import SpecError, cases_of

ANY_OP = "onnx.Neg"  # stands in for what the cut leaves out, since passes spare an op at a model's edge
_ANY_OPS_DTYPES = ("float32", "int32", "int64")
_MOST_JUDGED_OUTPUTS = 3
_LONGEST_DRAWN_VECTOR = 8
_DRAWN_SIZES = (0, 1, 2, 3, 4, -1, -2, -3)
_OTHER_SIZES = (2, 3, 4, 1, 6, 8)
_DRAWS, _MOST_DRAWN_ROWS = 200, 12


@dataclass(frozen=True)
class Row:
    """Values for some inputs, by their names: a pattern or an array each."""

    label: str
    values: Mapping[str, str | Array]
    condition: str = ""  # what is unusual about them, unless the model is sure to take such values


@dataclass(frozen=True)
class CutProgram:
    cut: Cut
    inputs: list[CutInput]
    steps: list[dict[str, Any]]
    nodes: dict[str, ModelNode]  # by their steps' `out`. A stand-in has none.
    outputs: list[str]
    judged: list[str]  # the outputs that the focus leads to
    attrs: Any  # of the focus
    lengths: dict[int, int]  # to which huge axes were cut
    rows: list[Row] = field(default_factory=list)  # the first is ordinary

    @property
    def notes(self) -> list[str]:
        changes = (
            f"{format_index(tuple(_sizes(item.value)))} to {format_index(item.sizes)}"
            for item in self.inputs
            if self.lengths.keys() & _sizes(item.value)
        )
        return [f"Scaled down from {' and from '.join(dict.fromkeys(changes))}."] if self.lengths else []

    def entry(self, judged: str, values: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the entry, but for its name, with these `values` in place of the inputs' own."""
        names = dimension_names(dim for item in self.inputs if not item.constant for dim in item.shape)
        inputs: dict[str, Any] = {}
        for item in self.inputs:
            dims = zip(item.shape, item.sizes, strict=True)
            shape = [
                names[dim] if isinstance(dim, Symbol) and not item.constant else size for dim, size in dims
            ]
            written = {
                "values": literal(values.get(item.name, item.literal)),
                "constant": item.constant or None,
            }
            inputs[item.name] = {"dtype": item.dtype, "shape": shape}
            inputs[item.name] |= {key: each for key, each in written.items() if each is not None}
        steps = self.steps
        if self.outputs != [steps[-1]["out"]]:
            others = [out for out in self.outputs if out != judged]
            steps = [*steps, {"op": Outputs.name, "args": [judged, *others]}]
        sizes = {"sizes": {name: symbol.size for symbol, name in names.items()}} if names else {}
        return {**sizes, "inputs": inputs, "steps": steps}

    def case(self, judged: str, row: Row) -> Case:
        """Raises SpecError if the row makes the program invalid."""
        return _loaded(pickle.dumps(self.entry(judged, row.values)))


@lru_cache(maxsize=1024)
def _loaded(entry: bytes) -> Case:
    """Returns a pickled entry's case. A model's layers repeat, and so do their entries."""
    (case,) = cases_of({"name": "cut", **pickle.loads(entry)}, "cut")
    return case


def literal(values: str | Array | None) -> Any:
    """Returns values as a spec has them."""
    if not isinstance(values, np.ndarray):
        return values
    if values.size > 1 and (values == values.flat[0]).all():
        return to_literal(np.asarray(values.flat[0]))
    return to_literal(values) if values.size else []


def _sizes(value: ModelValue) -> list[int]:
    return [dim.size if isinstance(dim, Symbol) else dim or 0 for dim in value.shape or ()]


def program_of(cut: Cut, *, full_size: bool = False, stand_in: str | None = ANY_OP) -> CutProgram:
    """Returns the program of as much of the cut as the oracle can judge. Raises Unusable."""
    if cut.focus.op is None:
        raise Unusable(cut.focus.problem)
    while len(cut.nodes) > 1:
        try:
            return _Writer(cut, full_size, stand_in).program()
        except Misfit as misfit:
            cut = cut.without(_to_drop(cut, misfit.node))
    try:
        return _Writer(cut, full_size, stand_in).program()
    except Misfit as misfit:
        op = FAMILY[cut.focus.op or ""]
        with suppress(Misfit, ValidationError):
            if not op.variadic or op.is_select:
                site = fitted(site_of(cut.focus, cut.wiring.graph))
                shapes = {key: each.shape for key, each in zip(cut.focus.args, site.operands, strict=True)}
                return _Writer(cut, full_size, stand_in, shapes).program()
        raise Unusable(str(misfit)) from None


def _to_drop(cut: Cut, misfit: ModelNode | None) -> ModelNode:
    """Returns the node that doesn't fit, or for the focus one that feeds it, or else the farthest."""
    if misfit is cut.focus:
        producers = (cut.wiring.producer.get(arg) for arg in cut.focus.args)
        misfit = max(
            (node for node in producers if node in cut.distances), key=_gives_integers(cut), default=None
        )
    return misfit or list(cut.distances)[-1]


def _gives_integers(cut: Cut) -> Any:
    return lambda node: cut.wiring.graph.values[node.outs[0]].dtype in dtypes.INTEGERS


class _Writer:
    """Writes one cut's program, or raises Misfit."""

    def __init__(
        self,
        cut: Cut,
        full_size: bool,
        stand_in: str | None,
        shapes: Mapping[str, tuple[Dim | None, ...]] | None = None,
    ) -> None:
        self._cut, self._stand_in, self._graph = cut, stand_in, cut.wiring.graph
        whole = inputs_of(cut, shapes or {})
        self._lengths = {} if full_size else size_cuts(whole)
        self._by_key = with_equal_settings_shared([shortened(item, self._lengths) for item in whole])
        self._inputs = list(dict.fromkeys(self._by_key.values()))
        self._attrs: dict[ModelNode, Any] = {}

    def program(self) -> CutProgram:
        self._fit_dynamic_sizes()
        draws = self._sizing_rows()
        types = self._types(draws[0].values)
        for stand_in in dict.fromkeys([self._stand_in, None]):
            program = self._without_rows(types, stand_in=stand_in)
            for mended in self._mendings():
                first = replace(draws[0], values={**draws[0].values, **mended})
                if (misfit := _misfit(program, first)) is None:
                    others = [
                        replace(row, values={**first.values, **row.values})
                        for row in (*draws[1:], *self._index_rows(), *self._fraction_rows(types))
                    ]
                    return replace(
                        program, rows=[first, *(row for row in others if not _misfit(program, row))]
                    )
        assert misfit is not None
        raise misfit

    def _fit_dynamic_sizes(self) -> None:
        """Looks for other dynamic sizes if a Reshape refuses these, as one to a constant shape may."""
        try:
            self._types({})
            return
        except Misfit as misfit:
            is_guessed = not any(
                item.value.fed is not None or (item.use is Use.SIZE and item.literal is None)
                for item in self._inputs
            )
            if not (is_guessed and misfit.node and misfit.node.op == "onnx.Reshape"):
                return
        given = self._by_key
        symbols = list(
            dict.fromkeys(dim for item in self._inputs for dim in item.shape if isinstance(dim, Symbol))
        )
        choices = sorted(
            islice(product(_OTHER_SIZES, repeat=len(symbols)), _DRAWS), key=lambda sizes: sizes.count(1)
        )
        for sizes in choices:
            new: dict[Dim, Dim] = {old: replace(old, size=n) for old, n in zip(symbols, sizes, strict=True)}
            resized = {item: _with_dims(item, new) for item in self._inputs}
            self._by_key = {key: resized[item] for key, item in given.items()}
            with suppress(Misfit):
                self._types({})
                self._inputs = list(resized.values())
                return
        self._by_key = given

    def _without_rows(self, types: Mapping[str, Tensor], *, stand_in: str | None) -> CutProgram:
        cut, names = self._cut, {key: item.name for key, item in self._by_key.items()}
        steps: list[dict[str, Any]] = []

        def add(op: str, args: Sequence[str], attrs: Mapping[str, Any], word: str) -> str:
            out = unused_name(word, "", [*names.values(), *(step["out"] for step in steps)])
            steps.append(
                {"op": op, "args": [names[arg] for arg in args]} | ({"attrs": attrs} if attrs else {})
            )
            steps[-1]["out"] = out
            return out

        for node in cut.nodes:
            attrs = self._attrs[node].model_dump(exclude_defaults=True, by_alias=True)
            attrs |= {key: node.attrs[key] for key in ("opset",) if key in node.attrs}
            op = str(node.op)
            names[node.outs[0]] = add(op, node.args, to_literal(attrs), op.rpartition(".")[2].lower())
        after_focus, outputs = cut.following(cut.focus), {key: names[key] for key in cut.outputs}
        reads_only_the_models = all(item.constant or item.is_models_input for item in self._inputs)
        for key in outputs:
            is_at_the_edge = key in cut.wiring.outputs and reads_only_the_models
            if stand_in and key in after_focus and types[key].dtype in _ANY_OPS_DTYPES and not is_at_the_edge:
                outputs[key] = add(stand_in, [key], {}, "rest")
        judged = [name for key, name in outputs.items() if key in after_focus][-_MOST_JUDGED_OUTPUTS:]
        nodes = {names[node.outs[0]]: node for node in cut.nodes}
        return CutProgram(
            cut,
            self._inputs,
            steps,
            nodes,
            list(outputs.values()),
            judged,
            self._attrs[cut.focus],
            self._lengths,
        )

    def _mendings(self) -> Iterator[dict[str, Array]]:
        """Yields plainer and plainer values for the inputs that may leave a program without an answer."""
        mended: dict[str, Array] = {}
        yield mended
        made = {node.outs[0] for node in self._cut.nodes}
        quantising = (node for node in self._cut.nodes if isinstance(OPS[str(node.op)], Quantisation))
        computes_a_scale = any(made.intersection(node.args[1:2]) for node in quantising)
        for use, number in ((Use.SCALE, 1), (Use.ZERO_POINT, 1), (Use.INDEX, 0)):
            inputs = [item for item in self._inputs if item.use is use and (number or item.literal is None)]
            if inputs and (use is not Use.SCALE or computes_a_scale):
                yield (mended := mended | {item.name: _filled(item, number) for item in inputs})

    def _index_rows(self) -> Iterator[Row]:
        free = [item for item in self._inputs if item.use is Use.INDEX and item.is_free]
        if lone := [item for item in free if math.prod(item.sizes) == 1]:  # a pattern gives it one value
            yield Row("zero", {item.name: _filled(item, 0) for item in lone})
        open_ended = [item for item in free if item.dtype in dtypes.INTEGERS and not item.value.is_position]
        signed = [item for item in open_ended if item.dtype in dtypes.SIGNED]
        if given := [item for item in signed if item.is_models_input]:
            yield Row("negative", {item.name: "negative" for item in given})
        if len(given) < len(signed):
            yield Row(
                "all_negative" if given else "negative",
                {item.name: "negative" for item in signed},
                need.NEGATIVE_INDEX.words,
            )
        if open_ended:
            yield Row(
                "out_of_range", {item.name: "out_of_range" for item in open_ended}, need.OUT_OF_RANGE.words
            )

    def _fraction_rows(self, types: Mapping[str, Tensor]) -> Iterator[Row]:
        """Yields halves for a cut that casts floats to integers. Generated data would hide an early cast."""
        casts = (node for node in self._cut.nodes if node.op == "onnx.Cast")
        if any(
            types[each.args[0]].dtype in dtypes.FLOATS and types[each.outs[0]].dtype in dtypes.INTEGERS
            for each in casts
        ):
            data = [item for item in self._inputs if item.use is Use.DATA and item.dtype in NUMBERS]
            largest = max(
                data, key=lambda item: (item.dtype not in dtypes.FLOATS, math.prod(item.sizes)), default=None
            )
            halves = {
                item.name: _filled(item, 0.5)
                for item in data
                if item.dtype in dtypes.FLOATS and item is not largest and item.literal is None
            }
            if largest and halves:
                yield Row(
                    "fractions",
                    halves | ({largest.name: _filled(largest, 4)} if largest.literal is None else {}),
                )

    def _sizing_rows(self) -> list[Row]:
        """Returns values for the inputs that decide a shape and aren't known: one of each sort that fits."""
        unknown = [item for item in self._inputs if item.use is Use.SIZE and item.literal is None]
        start = {item.name: seen for item in unknown if (seen := self._seen(item)) is not None}
        drawn = [item for item in unknown if item.name not in start or item.is_models_input]
        drawn = [item for item in drawn if _can_be_drawn(item)]
        if stuck := [item for item in unknown if item.name not in start and item not in drawn]:
            raise Misfit(self._sized_by(stuck[0]), "a shape depends on values that aren't known")
        if not drawn:
            return [Row("in_range", start)]
        rows: list[Row] = []
        sorts: Counter[object] = Counter()
        for number, values in enumerate(self._draws(start, drawn)):
            with suppress(Misfit):
                is_empty = any(not tensor.size for tensor in self._types(values).values())
                negative = [item for item in drawn if (values[item.name].astype(float) < 0).any()]
                condition = (
                    "a negative size or bound" if not all(each.is_models_input for each in negative) else ""
                )
                is_seen = number == 0 and len(start) == len(unknown)
                condition = "" if is_seen else "an empty tensor" if is_empty else condition
                sort = is_empty or tuple(np.sign(values[item.name].astype(int)).tobytes() for item in drawn)
                if sorts[sort] < (1 if is_empty else 2) and not any(
                    item.value.is_position for item in negative
                ):
                    sorts[sort] += 1
                    rows.append(Row(f"drawn{len(rows)}", values, condition))
        rows.sort(key=lambda row: bool(row.condition))
        if not rows or rows[0].condition:
            raise Misfit(self._sized_by(drawn[0]), "no values were found for the inputs that decide a shape")
        return rows[:_MOST_DRAWN_ROWS]

    def _seen(self, item: CutInput) -> Array | None:
        """Returns an input's values on the feed, or else the stated shape of its reader's result."""
        if item.value.fed is not None:
            return fitted_values(item, item.value.fed, self._lengths)
        reader = self._sized_by(item)
        result = self._graph.values[reader.outs[0]]
        takes_a_shape = reader.op in ("onnx.Reshape", "onnx.Expand") and item.key in reader.args[1:]
        if (
            takes_a_shape
            and result.shape is not None
            and None not in result.shape
            and item.sizes == (len(result.shape),)
        ):
            return fitted_values(item, np.array(_sizes(result), np.int64), self._lengths)
        return None

    def _sized_by(self, item: CutInput) -> ModelNode:
        return next(node for node in self._cut.nodes if item.key in node.args)

    def _draws(self, start: dict[str, Array], drawn: Sequence[CutInput]) -> Iterator[dict[str, Array]]:
        dice = random.Random(0)
        lengths = {size for item in self._inputs for size in item.sizes}
        numbers = sorted({*_DRAWN_SIZES, *lengths, *(size - 1 for size in lengths)})
        seen = set()
        for number in range(_DRAWS):
            values = dict(start)
            for item in drawn:
                if number or item.name not in start:
                    flat = dice.choices(numbers, k=math.prod(item.sizes)) if number else 2
                    values[item.name] = np.resize(flat, item.sizes).astype(dtypes.to_numpy(item.dtype))
            if (content := tuple(array.tobytes() for array in values.values())) not in seen:
                seen.add(content)
                yield values

    def _types(self, values: Mapping[str, str | Array]) -> dict[str, Tensor]:
        """Returns the type of each value, by its key. Raises Misfit at the first node that is invalid."""
        tensors = {}
        for key, item in self._by_key.items():
            known = values.get(item.name, item.literal)
            plain = partial(_filled, item, 0 if item.use is Use.INDEX else 1)
            tensors[key] = Tensor(
                item.dtype, item.sizes, known.copy if isinstance(known, np.ndarray) else plain
            )
        for node in self._cut.nodes:
            try:
                tensors[node.outs[0]] = self._result(node, [tensors[arg] for arg in node.args])
            except (InvalidValues, NoAnswer) as problem:
                raise Misfit(node, f"it is invalid: {problem.breach}") from None
            except ValidationError as error:
                first = error.errors()[0]
                raise Misfit(
                    node, f"it is invalid: {'.'.join(map(str, first['loc']))}: {first['msg']}"
                ) from None
            except Unmodelled as error:
                raise Misfit(node, str(error)) from None
        return tensors

    def _result(self, node: ModelNode, args: list[Tensor]) -> Tensor:
        op, written = OPS[str(node.op)], node.attrs
        if not op.takes(len(args)):
            raise Misfit(node, f"it is invalid: it has {len(args)} inputs")
        if "slice_sizes" in written:
            sizes = zip(written["slice_sizes"], args[0].shape, strict=False)
            windows = [whole if size is None else self._lengths.get(size, size) for size, whole in sizes]
            written = written | {"slice_sizes": windows}
        attrs = self._attrs[node] = op.Attrs.model_validate(written)
        if breach := next(iter(op.verify(args, attrs)), None):
            raise Misfit(node, f"it is invalid: {breach}")
        result = Tensor(*op.result_type(args, attrs), cache(partial(op.evaluate, args, attrs)))
        if op.name in FAMILY:
            with suppress(NoAnswer):  # these values aren't the case's own
                FAMILY[op.name].check_values(args, attrs)
        if node is not self._cut.focus and not self._is_as_stated(result, self._graph.values[node.outs[0]]):
            raise Misfit(node, "its result isn't of the type that the model states")
        return result

    def _is_as_stated(self, result: Tensor, stated: ModelValue) -> bool:
        if stated.shape is None or self._lengths:
            return True
        sizes = zip(stated.shape, result.shape, strict=False)
        return len(stated.shape) == result.rank and all(a == b for a, b in sizes if isinstance(a, int))


def _with_dims(item: CutInput, new: Mapping[Dim, Dim]) -> CutInput:
    shape = tuple(new.get(dim, dim) for dim in item.shape)
    return replace(item, shape=shape) if item.literal is None else item


def _can_be_drawn(item: CutInput) -> bool:
    is_short = math.prod(item.sizes) <= _LONGEST_DRAWN_VECTOR
    return is_short and not item.constant and item.dtype in ("bool", *dtypes.INTEGERS, *dtypes.FLOATS)


def _filled(item: CutInput, number: float) -> Array:
    return np.full(item.sizes, number).astype(dtypes.to_numpy(item.dtype))


def _misfit(program: CutProgram, row: Row) -> Misfit | None:
    """Returns why the oracle has no answer for a row, if it has none."""
    try:
        case = program.case(program.judged[0], row)
        found = oracle.expect(case.program)
    except SpecError as error:
        return Misfit(None, error.problems[0].message)
    except Unmodelled as error:
        return Misfit(None, str(error))
    if isinstance(found, Answer):
        return None
    node = program.nodes.get(case.program.steps[found.step].out)
    return Misfit(node, f"the contract gives it no answer: {found.breaches[0]}")
