"""The cases that check one cut: its program's rows, the model's own values, and unusual numbers."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from conformance.core import dtypes, need
from conformance.core.case import Case
from conformance.core.expectation import Answer
from conformance.core.program import Input, Program
from conformance.core.tensor import Array
from conformance.models.cuts.inputs import CutInput, Use, fitted_values
from conformance.models.cuts.program import ANY_OP, CutProgram, program_of
from conformance.models.cuts.rows import Row
from conformance.models.cuts.wiring import Cut, Wiring
from conformance.models.graph import ModelNode
from conformance.models.sites import Unusable
from conformance.ops import oracle
from conformance.ops.base import Unmodelled
from conformance.ops.onnx.opsets import OLDEST_PORTABLE_OPSET
from conformance.ops.registry import FAMILY, OPS
from conformance.specs import SpecError

UNUSUAL_NUMBERS = "an unusual number"
_FLOAT16_INTEGERS = 2048  # it holds each one up to this
_OCCASIONS = {"feed": "on the feed", "weights": "on its own weights", "negative": "on a negative index"}


@dataclass(frozen=True, eq=False)
class CutTrial:
    case: Case  # its id is still to be given
    label: str
    cut: Cut
    nodes: Mapping[str, ModelNode]  # by their steps' `out`
    keys: Mapping[str, str]  # the model's name for each input
    condition: str = ""  # what is unusual about its values, unless the model is sure to take such values
    occasion: str = ""  # what they are

    @property
    def is_feed(self) -> bool:
        return self.label == "feed"


def trials_of(cut: Cut, *, stand_ins: bool = True) -> list[CutTrial]:
    """Returns the trials of a cut's focus. Raises Unusable if there can be none."""
    program = program_of(cut, stand_in=ANY_OP if stand_ins else None)
    trials = [_trial(program, judged, row) for judged in program.judged for row in program.rows]
    trials += _with_fills(program) if stand_ins else ()
    with_own = list(_with_the_models_values(program, only_steering=False))
    trials += with_own or _with_the_models_values(program, only_steering=True)
    with suppress(Unusable):  # a type may be known only from the nodes before it
        alone = program_of(cut.alone(), stand_in=None)
        if not with_own:  # the arithmetic around it would round them
            trials += _with_the_models_values(alone, only_steering=False)
        trials += _with_unusual_numbers(alone)
        if cut.focus.attrs.get("opset", OLDEST_PORTABLE_OPSET) < OLDEST_PORTABLE_OPSET:  # at its own opset
            trials.append(_trial(alone, alone.judged[0], alone.rows[0]))
    return trials


def _with_fills(program: CutProgram) -> Iterator[CutTrial]:
    """Yields the rows that were lost because their stand-in makes -0.0 of a fill, with another stand-in."""
    focus, labels = program.cut.focus, {row.label for row in program.rows}
    op = FAMILY[str(focus.op)]
    if op.policy(program.attrs).outside == "fill" and any(step["op"] == ANY_OP for step in program.steps):
        other = program_of(program.cut, stand_in="onnx.Relu")
        rows = [row for row in other.rows if row.condition and row.label not in labels]
        yield from (_trial(other, judged, row) for judged in other.judged for row in rows)


def _trial(program: CutProgram, judged: str, row: Row) -> CutTrial:
    case = program.case(judged, row)
    # What a target makes of a generated table's last digits says nothing about the model's.
    generated = {item.name for item in program.inputs if item.constant and item.literal is None}
    inputs = (_in_16_bits(item) if item.name in generated else item for item in case.program.inputs)
    case = replace(case, program=replace(case.program, inputs=tuple(inputs)))
    occasion = row.occasion or _OCCASIONS.get(row.label, "on ordinary values")
    keys = {item.name: item.key for item in program.inputs}
    return CutTrial(case, row.label, program.cut, program.nodes, keys, row.condition, occasion)


def _in_16_bits(item: Input) -> Input:
    def make() -> Array:
        values = item.tensor.values
        within = np.where(np.abs(values) > _FLOAT16_INTEGERS, np.abs(values) % _FLOAT16_INTEGERS + 1, values)
        return within.astype(np.float16).astype(values.dtype)

    is_wider = item.tensor.dtype in ("float32", "float64")
    return replace(item, tensor=replace(item.tensor, make_values=make)) if is_wider else item


def _with_the_models_values(program: CutProgram, *, only_steering: bool) -> Iterator[CutTrial]:
    """Yields trials with the model's weights and what it computed on the feed, if they have an answer."""
    inputs = [item for item in program.inputs if not only_steering or item.use in (Use.INDEX, Use.SIZE)]
    fed = {item.name: _fitted(program, item, item.value.fed) for item in inputs if item.value.fed is not None}
    stored = {
        item.name: _fitted(program, item, values)
        for item in inputs
        if item.constant and (values := _stored(item)) is not None and values is not item.literal
    }
    if fed:
        yield from _overlaid(program, "feed", stored | fed)
    if not only_steering and any(
        item.name in stored and item.key in program.cut.focus.args for item in inputs
    ):
        picks_freely = any(item.is_free and item.use is Use.INDEX for item in program.inputs)
        tables = {item.name for item in inputs if picks_freely and item.use is Use.DATA and len(item.sizes)}
        shown = {
            name: _largest_at_both_ends(each) if name in tables else each for name, each in stored.items()
        }
        ordinary = {name: _flushed(each) if name in tables else each for name, each in shown.items()}
        yield from _overlaid(program, "weights", ordinary)
        if any(ordinary[name].tobytes() != shown[name].tobytes() for name in shown):
            yield from _overlaid(program, "tiny_weights", shown, need.SUBNORMALS.words)


def _stored(item: CutInput) -> Array | None:
    return item.value.weights if item.value.values is None else item.value.values


def _fitted(program: CutProgram, item: CutInput, values: Array) -> Array:
    return fitted_values(item, values, program.lengths).astype(dtypes.to_numpy(item.dtype))


def _largest_at_both_ends(table: Array) -> Array:
    """Returns the table with its largest value where generated indices are sure to pick it."""
    if not table.size or dtypes.name_of(table.dtype) not in (*dtypes.FLOATS, *dtypes.INTEGERS):
        return table
    moved = table.copy()
    moved.flat[[0, -1]] = table.flat[
        np.abs(np.nan_to_num(table.astype(np.float64), posinf=0, neginf=0)).argmax()
    ]
    return moved


def _flushed(table: Array) -> Array:
    if dtypes.name_of(table.dtype) not in dtypes.FLOATS:
        return table
    is_subnormal = (np.abs(table.astype(np.float64)) < np.finfo(np.float32).smallest_normal) & (table != 0)
    return np.where(is_subnormal, np.zeros_like(table), table)


def _overlaid(
    program: CutProgram, label: str, values: Mapping[str, Array], condition: str = ""
) -> Iterator[CutTrial]:
    for judged in program.judged:
        trial = _trial(program, judged, Row(label, program.rows[0].values, condition))
        changed = (
            item.with_values(values[item.name]) for item in trial.case.program.inputs if item.name in values
        )
        own = reduce(Program.with_input, changed, trial.case.program)
        with suppress(Unmodelled):
            if isinstance(oracle.expect(own), Answer):
                yield replace(trial, case=replace(trial.case, program=own))


def _with_unusual_numbers(alone: CutProgram) -> Iterator[CutTrial]:
    open_ended = [
        item
        for item in alone.inputs
        if item.use is Use.DATA and item.dtype != "bool" and _can_be_unusual(alone.cut.wiring, item.key)
    ]
    if open_ended:
        row = Row("extremes", {**alone.rows[0].values, **{item.name: "extremes" for item in open_ended}})
        with suppress(SpecError, Unmodelled):
            trial = _trial(alone, alone.judged[0], replace(row, condition=UNUSUAL_NUMBERS))
            if isinstance(oracle.expect(trial.case.program), Answer):
                yield trial


def _can_be_unusual(wiring: Wiring, key: str) -> bool:
    """Returns whether a value may hold -0.0, a NaN or a huge integer, as far as the nodes before it tell."""
    waiting, seen = [key], {key}
    while waiting:
        value = wiring.graph.values[key := waiting.pop()]
        if value.constant or value.is_position or value.values is not None or value.dtype == "bool":
            continue
        node = wiring.producer.get(key)
        if node is None or node.op is None:
            return True
        sources = [node.args[position] for position in OPS[node.op].data_args(len(node.args))]
        if value.dtype in dtypes.FLOATS:  # one that is made from integers is ordinary
            sources = [each for each in sources if wiring.graph.values[each].dtype not in dtypes.INTEGERS]
        waiting += set(sources) - seen
        seen.update(sources)
    return False
