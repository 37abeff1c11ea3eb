"""The entries of a spec for a model's cuts: each gather and select among its neighbours."""

from collections.abc import Sequence
from typing import Any

from conformance.models.cuts.inputs import Use
from conformance.models.cuts.program import CutProgram, literal, program_of
from conformance.models.cuts.wiring import cuts_of
from conformance.models.graph import ModelGraph, ModelNode
from conformance.models.naming import case_name, description
from conformance.models.sites import Skipped, Unusable
from conformance.models.spec_file import Entries


def entries_in_context(graph: ModelGraph, source: str, *, full_size: bool) -> Entries:
    found = Entries()
    programs: dict[str, tuple[dict[str, Any], CutProgram, list[ModelNode]]] = {}
    for cut in cuts_of(graph):
        try:
            program = program_of(cut, full_size=full_size)
        except Unusable as reason:
            found.skipped.append(Skipped(cut.focus.name, str(reason), cut.focus.place))
            continue
        found.nodes += 1
        for judged in program.judged:
            entry = _with_rows(program, judged)
            programs.setdefault(repr(entry), (entry, program, []))[2].append(cut.focus)
    for entry, program, nodes in programs.values():
        name = case_name(nodes[0].name, found.by_name)
        notes = [*(note for node in program.cut.nodes for note in node.notes), *program.notes]
        text = description([node.label for node in nodes], source, notes)
        found.by_name[name.lower()] = {"name": name, "description": text, **entry}
        found.scaled += [f"{name}: {note}" for note in program.notes]
        found.cases += len(program.rows)
    return found


def _with_rows(program: CutProgram, judged: str) -> dict[str, Any]:
    """Returns the entry with a matrix that has each row's values for the inputs in which the rows differ."""
    first, *others = program.rows
    varying = list(
        dict.fromkeys(
            name for row in others for name in row.values if row.values[name] is not first.values.get(name)
        )
    )
    if not others:
        return program.entry(judged, first.values)
    usual = {item.name: "in_range" if item.use is Use.INDEX else "distinct" for item in program.inputs}
    rows: Sequence[dict[str, Any]] = [
        {"id": row.label, **{name: literal(row.values.get(name, usual[name])) for name in varying}}
        for row in program.rows
    ]
    references = {name: f"$row.{name}" for name in varying}
    return {"matrix": {"row": rows}, **program.entry(judged, {**first.values, **references})}
