"""Rows of values that a model could give a cut's inputs. Some leave the program without an answer."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from conformance.core import dtypes, need
from conformance.core.tensor import Array, Tensor
from conformance.models.cuts.inputs import CutInput, Misfit, Use, fitted_values
from conformance.models.cuts.sizing import SizedCut
from conformance.models.graph import ModelNode
from conformance.models.naming import printable
from conformance.ops.neighbours.exactness import NUMBERS
from conformance.ops.neighbours.quantisation import Quantisation
from conformance.ops.registry import OPS

_LONGEST_DRAWN_VECTOR = 8
_MOST_VARIED_INDICES = 3
_NEGATIVE_BOUND = "a negative size or bound"
_DRAWN_SIZES = (0, 1, 2, 3, 4, -1, -2, -3)
_DRAWS, _MOST_DRAWN_ROWS = 200, 12


@dataclass(frozen=True)
class Row:
    """Values for some inputs, by their names: a pattern or an array each."""

    label: str
    values: Mapping[str, str | Array]
    condition: str = ""  # what is unusual about them, unless the model is sure to take such values
    occasion: str = ""  # the numbers, if they are few


def mendings(sized: SizedCut) -> Iterator[dict[str, Array]]:
    """Yields no values, then plainer and plainer ones for the inputs that may cost a program its answer."""
    mended: dict[str, Array] = {}
    yield mended
    made = {node.outs[0] for node in sized.cut.nodes}
    quantising = (node for node in sized.cut.nodes if isinstance(OPS[str(node.op)], Quantisation))
    computes_a_scale = any(made.intersection(node.args[1:2]) for node in quantising)
    for use, number in ((Use.SCALE, 1), (Use.ZERO_POINT, 1), (Use.INDEX, 0)):
        inputs = [item for item in sized.inputs if item.use is use and (number or item.literal is None)]
        if inputs and (use is not Use.SCALE or computes_a_scale):
            yield (mended := mended | {item.name: item.filled(number) for item in inputs})


def index_rows(sized: SizedCut) -> Iterator[Row]:
    free = [item for item in sized.inputs if item.use is Use.INDEX and item.is_free]
    yield from _lone_index_rows(sized, [item for item in free if math.prod(item.sizes) == 1])
    open_ended = [item for item in free if item.dtype in dtypes.INTEGERS and not item.value.is_position]
    signed = [item.name for item in open_ended if item.dtype in dtypes.SIGNED]
    if given := [item.name for item in open_ended if item.name in signed and item.is_models_input]:
        yield Row("negative", dict.fromkeys(given, "negative"))
    if given != signed:
        label = "all_negative" if given else "negative"
        yield Row(label, dict.fromkeys(signed, "negative"), need.NEGATIVE_INDEX.words)
    if open_ended:
        yield Row("out_of_range", {item.name: "out_of_range" for item in open_ended}, need.OUT_OF_RANGE.words)


def _lone_index_rows(sized: SizedCut, lone: Sequence[CutInput]) -> Iterator[Row]:
    """Yields rows for indices of one element, since a pattern gives each only one value."""
    zeros = {item.name: item.filled(0) for item in lone}
    if lone:
        yield Row("zero", zeros)
    lengths = sorted({size for item in sized.inputs if item.use is Use.DATA for size in item.sizes})[-2:]
    for item in [each for each in lone if each.dtype in dtypes.INTEGERS][:_MOST_VARIED_INDICES]:
        lowest, highest = dtypes.integer_limits(item.dtype)
        edges = (edge for n in lengths for edge in (n // 2, n - 2, n, -n, -n // 2, -n // 4, -2))
        for number in sorted({min(max(edge, lowest), highest) for edge in edges} - {0}):
            if number > 0 or not item.value.is_position:
                values = zeros | {item.name: item.filled(number)}
                condition = "" if number > 0 or item.is_models_input else need.NEGATIVE_INDEX.words
                yield Row(f"{item.name}_at_{number}", values, condition, _occasion([item], values))


def _occasion(inputs: Sequence[CutInput], values: Mapping[str, Array]) -> str:
    return "when " + " and ".join(f"{printable(item.key)} is {values[item.name].tolist()}" for item in inputs)


def fraction_rows(sized: SizedCut, types: Mapping[str, Tensor]) -> Iterator[Row]:
    """Yields halves for a cut that casts floats to integers. Whole numbers would hide too early a cast."""
    casts = [(types[each.args[0]], types[each.outs[0]]) for each in sized.cut.nodes if each.op == "onnx.Cast"]
    data = [item for item in sized.inputs if item.use is Use.DATA and item.dtype in NUMBERS]
    if data and any(old.dtype in dtypes.FLOATS and new.dtype in dtypes.INTEGERS for old, new in casts):
        table = max(data, key=lambda item: (item.dtype not in dtypes.FLOATS, math.prod(item.sizes)))
        generated = [item for item in data if item.literal is None]
        if any(item is not table and item.dtype in dtypes.FLOATS for item in generated):
            is_even = {item: item is table or item.dtype not in dtypes.FLOATS for item in generated}
            yield Row(
                "fractions", {item.name: item.filled(4 if is_even[item] else 0.5) for item in generated}
            )


def sizing_rows(sized: SizedCut) -> list[Row]:
    """Returns valid values for the unknown inputs that decide a shape, ordinary ones first. Raises Misfit."""
    unknown = [item for item in sized.inputs if item.is_unknown_size]
    start = {item.name: seen for item in unknown if (seen := _seen(sized, item)) is not None}
    drawn = [item for item in unknown if (item.name not in start or item.is_models_input) and _is_short(item)]
    if stuck := [item for item in unknown if item.name not in start and item not in drawn]:
        raise Misfit(_reader(sized, stuck[0]), "a shape depends on values that aren't known")
    if not drawn:
        return [Row("in_range", start)]
    rows: list[Row] = []
    sorts: Counter[object] = Counter()
    for number, values in enumerate(_draws(sized, start, drawn)):
        negative = [item for item in drawn if (values[item.name].astype(float) < 0).any()]
        with suppress(Misfit):
            is_empty = any(not tensor.size for tensor in sized.types(values).values())
            sort = is_empty or tuple(np.sign(values[item.name].astype(int)).tobytes() for item in drawn)
            if sorts[sort] < 2 and not any(item.value.is_position for item in negative):
                sorts[sort] += 1
                is_seen = number == 0 and len(start) == len(unknown)
                condition = "" if is_seen else _condition(negative, is_empty)
                rows.append(Row(f"drawn{len(rows)}", values, condition, _occasion(drawn, values)))
    if all(row.condition for row in rows):  # then the model can't work without a negative one
        rows = [replace(row, condition="") if row.condition == _NEGATIVE_BOUND else row for row in rows]
    rows.sort(key=lambda row: bool(row.condition))
    if not rows or rows[0].condition:
        raise Misfit(_reader(sized, drawn[0]), "no values were found for the inputs that decide a shape")
    return rows[:_MOST_DRAWN_ROWS]


def _condition(negative: Sequence[CutInput], is_empty: bool) -> str:
    is_doubtful = not all(item.is_models_input for item in negative)
    if is_empty:
        return f"{_NEGATIVE_BOUND} that leaves a tensor empty" if negative else "an empty tensor"
    return _NEGATIVE_BOUND if is_doubtful else ""


def _is_short(item: CutInput) -> bool:
    is_number = item.dtype in ("bool", *NUMBERS)
    return is_number and not item.constant and math.prod(item.sizes) <= _LONGEST_DRAWN_VECTOR


def _reader(sized: SizedCut, item: CutInput) -> ModelNode:
    return next(node for node in sized.cut.nodes if item.key in node.args)


def _seen(sized: SizedCut, item: CutInput) -> Array | None:
    """Returns an input's values on the feed, or else the stated shape of its reader's result."""
    if item.value.fed is not None:
        return fitted_values(item, item.value.fed, sized.lengths)
    reader = _reader(sized, item)
    result = sized.cut.wiring.graph.values[reader.outs[0]]
    takes_a_shape = reader.op in ("onnx.Reshape", "onnx.Expand") and item.key in reader.args[1:]
    if takes_a_shape and result.shape and None not in result.shape and item.sizes == (len(result.shape),):
        return fitted_values(item, np.array(result.sizes, np.int64), sized.lengths)
    return None


def _draws(sized: SizedCut, start: dict[str, Array], drawn: Sequence[CutInput]) -> Iterator[dict[str, Array]]:
    dice = random.Random(0)
    lengths = {size for item in sized.inputs for size in item.sizes}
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
