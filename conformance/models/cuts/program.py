"""A cut as a spec's entry, with the rows of values for which the oracle has an answer."""

import pickle
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np
from pydantic import ValidationError

from conformance.core import dtypes
from conformance.core.case import Case
from conformance.core.expectation import Answer
from conformance.core.graph import Symbol
from conformance.core.literals import to_literal
from conformance.core.tensor import Array, Tensor, format_index
from conformance.models.cuts.inputs import (
    CutInput,
    Misfit,
)
from conformance.models.cuts.rows import Row, fraction_rows, index_rows, mendings, sizing_rows
from conformance.models.cuts.sizing import SizedCut
from conformance.models.cuts.wiring import Cut
from conformance.models.fitting import fitted
from conformance.models.graph import ModelNode
from conformance.models.naming import dimension_names, unused_name
from conformance.models.sites import Unusable, site_of
from conformance.ops import oracle
from conformance.ops.base import Unmodelled
from conformance.ops.neighbours.outputs import Outputs
from conformance.ops.onnx.opsets import OLDEST_PORTABLE_OPSET
from conformance.ops.registry import FAMILY
from conformance.specs import SpecError, cases_of

ANY_OP = "onnx.Neg"  # stands in for what the cut leaves out, since passes spare an op at a model's edge
_ANY_OPS_DTYPES = ("float32", "int32", "int64")
_MOST_JUDGED_OUTPUTS = 3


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
            f"{format_index(item.value.sizes)} to {format_index(item.sizes)}"
            for item in self.inputs
            if self.lengths.keys() & set(item.value.sizes)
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


def program_of(cut: Cut, *, full_size: bool = False, stand_in: str | None = ANY_OP) -> CutProgram:
    """Returns the program of as much of the cut as the oracle can judge. Raises Unusable."""
    if cut.focus.op is None:
        raise Unusable(cut.focus.problem)
    while True:
        try:
            return _with_rows(SizedCut.of(cut, {}, full_size=full_size), stand_in)
        except Misfit as misfit:
            if not cut.nodes[1:]:
                reason = str(misfit)
                break
            cut = cut.without(_to_drop(cut, misfit.node))
    op = FAMILY[str(cut.focus.op)]
    if op.is_select or not op.variadic:  # the sizes that we guessed may not suit it
        with suppress(Misfit, ValidationError):
            site = fitted(site_of(cut.focus, cut.wiring.graph))
            shapes = {key: each.shape for key, each in zip(cut.focus.args, site.operands, strict=True)}
            return _with_rows(SizedCut.of(cut, shapes, full_size=full_size), stand_in)
    raise Unusable(reason)


def _to_drop(cut: Cut, misfit: ModelNode | None) -> ModelNode:
    """Returns the node that doesn't fit, or for the focus one that feeds it, or else the farthest."""
    if misfit is cut.focus:
        args = sorted(
            cut.focus.args, key=lambda arg: cut.wiring.graph.values[arg].dtype not in dtypes.INTEGERS
        )
        misfit = next((node for node in map(cut.wiring.producer.get, args) if node in cut.distances), None)
    return misfit or list(cut.distances)[-1]


def _with_rows(sized: SizedCut, stand_in: str | None) -> CutProgram:
    """Returns the program with the rows that have an answer. Raises Misfit if no ordinary one has."""
    drawn, *more = sizing_rows(sized)
    types = sized.types(drawn.values)
    for each in dict.fromkeys([stand_in, None]):
        program = _without_rows(sized, types, each)
        for mended in mendings(sized):
            first = replace(drawn, values={**drawn.values, **mended})
            if (misfit := _misfit(program, first)) is None:
                others = (*more, *index_rows(sized), *fraction_rows(sized, types))
                rows = (replace(row, values={**first.values, **row.values}) for row in others)
                return replace(program, rows=[first, *(row for row in rows if not _misfit(program, row))])
    assert misfit is not None
    raise misfit


def _without_rows(sized: SizedCut, types: Mapping[str, Tensor], stand_in: str | None) -> CutProgram:
    cut, names = sized.cut, {key: item.name for key, item in sized.by_key.items()}
    steps: list[dict[str, Any]] = []

    def add(op: str, args: Sequence[str], attrs: Mapping[str, Any], word: str) -> str:
        out = unused_name(word, "", [*names.values(), *(step["out"] for step in steps)])
        step = {"op": op, "args": [names[arg] for arg in args], "attrs": attrs, "out": out}
        steps.append({key: value for key, value in step.items() if value or key == "args"})
        return out

    for node in cut.nodes:
        attrs = sized.attrs(node, types).model_dump(exclude_defaults=True, by_alias=True)
        attrs |= {key: node.attrs[key] for key in ("opset",) if key in node.attrs}
        op = str(node.op)
        names[node.outs[0]] = add(op, node.args, to_literal(attrs), op.rpartition(".")[2].lower())
    after_focus, outputs = cut.following(cut.focus), {key: names[key] for key in cut.outputs}
    reads_only_the_models = all(item.constant or item.is_models_input for item in sized.inputs)
    for key in outputs:
        is_at_the_edge = key in cut.wiring.outputs and reads_only_the_models
        if stand_in and key in after_focus and types[key].dtype in _ANY_OPS_DTYPES and not is_at_the_edge:
            outputs[key] = add(stand_in, [key], {}, "rest")
    for attrs in (step["attrs"] for step in steps if steps[1:] and "opset" in step.get("attrs", ())):
        attrs["opset"] = max(attrs["opset"], OLDEST_PORTABLE_OPSET)  # no older model can hold neighbours
    return CutProgram(
        cut,
        sized.inputs,
        steps,
        nodes={names[node.outs[0]]: node for node in cut.nodes},
        outputs=list(outputs.values()),
        judged=[name for key, name in outputs.items() if key in after_focus][-_MOST_JUDGED_OUTPUTS:],
        attrs=sized.attrs(cut.focus, types),
        lengths=sized.lengths,
    )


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
