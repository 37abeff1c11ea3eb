"""The spec file for a model's sites: an entry for each distinct one, checked to load."""

import math
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from conformance.core import dtypes
from conformance.core.case import Case
from conformance.core.errors import UsageError
from conformance.core.graph import Symbol
from conformance.core.literals import to_literal
from conformance.core.text import unchecked_sentence
from conformance.models.fitting import fitted
from conformance.models.graph import MOST_KEPT_VALUES, ModelGraph
from conformance.models.naming import case_name, description, dimension_names, printable
from conformance.models.scaling import scaled
from conformance.models.sites import ModelSite, Operand, Skipped, Unusable, sites_of
from conformance.ops.base import NoAnswer
from conformance.specs import SpecError, dump_spec, load_cases

_OWN = "model"  # the label of the row that has the model's constant indices
_IN_RANGE = "in_range"


@dataclass(frozen=True)
class Imported:
    """The spec file that was made from a model, and what to tell the user of it."""

    source: str
    text: str  # the spec file
    nodes: int
    entries: int
    cases: int
    scaled: list[str]  # a line for each entry that was scaled down
    skipped: list[str]  # a line for each node that has no case
    unchecked: dict[str, int]  # the count of each indexing op that we don't model

    def load(self, stem: str) -> list[Case]:
        return [replace(case, file=self.source, line=0) for case in _load(self.text, case_name(stem, ()))]


@dataclass
class Entries:
    """A spec's entries, and what was lost on the way to them."""

    by_name: dict[str, dict[str, Any]] = field(default_factory=dict)  # in lower case
    nodes: int = 0
    cases: int = 0
    scaled: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def spec_file_of(entries: Entries, source: str, unchecked: dict[str, int]) -> Imported:
    """Raises UsageError if there is no entry."""
    source = printable(source)
    lines = list(dict.fromkeys(printable(str(item)) for item in entries.skipped))
    left_out = [printable(unchecked_sentence(unchecked))] if unchecked else []
    if not entries.by_name:
        what = "no gather or select that can be imported:" if lines else "no gathers or selects"
        raise UsageError("\n  ".join([f"{source} has {what}", *lines, *left_out]))
    header = [f"The gathers and selects of {source}. Data is generated: no weights were copied."]
    header += [*(f"Skipped {line}" for line in lines), *left_out]
    text = "".join(f"# {line}\n" for line in header) + dump_spec(list(entries.by_name.values()))
    counts = entries.nodes, len(entries.by_name), entries.cases
    return Imported(source, text, *counts, entries.scaled, lines, unchecked)


def entries_alone(graph: ModelGraph, source: str, *, full_size: bool) -> Entries:
    """Returns an entry for each distinct gather and select, without its neighbours."""
    found = sites_of(graph)
    entries = Entries(skipped=found.skipped)
    have_boundaries: set[str] = set()
    for sites in _distinct(found.sites):
        name = case_name(sites[0].node, entries.by_name)
        # Nodes that differ only in their constant indices need the boundary rows once.
        shape_key = _signature(sites[0].with_index_values(None))
        try:
            whole = _prepared(sites[0])
            site = whole if full_size else scaled(whole)
            scaling_notes = site.notes[len(whole.notes) :]
            rows = _own_rows(site) | ({} if shape_key in have_boundaries else _boundary_rows(site))
            site, rows = _checked(site, rows)
        except Unusable as reason:
            entries.skipped += [Skipped(site.node, str(reason)) for site in sites]
            continue
        have_boundaries.add(shape_key)
        labels = [f"{each.node} ({each.place})" if each.place else each.node for each in sites]
        notes = [note for each in (site, *sites[1:]) for note in each.notes]
        entries.by_name[name.lower()] = _entry(site, name, description(labels, source, notes), rows)
        entries.scaled += [f"{name}: {note}" for note in scaling_notes]
        entries.nodes += len(sites)
        entries.cases += len(rows)
    return entries


def _signature(site: ModelSite) -> str:
    return repr((site.op, sorted(site.attrs.items()), site.operands))


def _distinct(sites: list[ModelSite]) -> list[list[ModelSite]]:
    """Groups the sites that would give the same cases."""
    groups: dict[str, list[ModelSite]] = {}
    for site in sites:
        groups.setdefault(_signature(site), []).append(site)
    return list(groups.values())


def _prepared(site: ModelSite) -> ModelSite:
    """Returns the site with valid sizes for its dynamic axes. Raises Unusable."""
    try:
        site = fitted(site)
    except ValidationError as error:
        problem = error.errors()[0]
        raise Unusable(f"it is invalid: {'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None
    if site.index.constant and site.index.values is None:
        site = site.noting(
            f"Its constant `{_row_axis(site)}` is generated: the model's has over {MOST_KEPT_VALUES} values "
            "or couldn't be read."
        )
    return site


def _checked(site: ModelSite, rows: dict[str, Any]) -> tuple[ModelSite, dict[str, Any]]:
    """Returns the site and those of its rows that are new and have an answer, found by loading them."""
    try:
        cases = _load(dump_spec([_entry(site, "trial", "", rows)]), "trial")
    except SpecError as error:
        raise Unusable(error.problems[0].message) from None
    own, kept, seen = next(iter(rows)), {}, set()
    for case in cases:
        label, args = case.axes[_row_axis(site)], [item.tensor for item in case.program.inputs]
        if (indices := args[site.index_arg]).size <= MOST_KEPT_VALUES:
            if indices.values.tobytes() in seen:
                continue
            seen.add(indices.values.tobytes())
        try:
            site.movement.check_values(args, case.program.steps[0].attrs)
        except NoAnswer as problem:
            if label != own:
                continue
            site = site.noting(f"The contract gives the row `{label}` no answer: {problem.breach}.")
        kept[label] = rows[label]
    return site, kept


def _load(text: str, stem: str) -> list[Case]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{stem}.yaml")
        path.write_text(text, encoding="utf-8")
        return load_cases([path])


def _entry(site: ModelSite, name: str, text: str, rows: dict[str, Any]) -> dict[str, Any]:
    """Returns the site as an entry whose matrix has `rows`, each the `values` of its indices."""
    op = site.movement
    names = dimension_names(dim for operand in site.operands for dim in operand.shape)
    inputs = [_input(operand, names) for operand in site.operands]
    axis = _row_axis(site)
    entry: dict[str, Any] = {"name": name, "description": text, "op": site.op}
    if all(isinstance(values, str) for values in rows.values()):
        entry["matrix"] = {axis: list(rows)}
        inputs[site.index_arg]["values"] = f"${axis}"
    else:
        entry["matrix"] = {axis: [{"id": label, "values": values} for label, values in rows.items()]}
        inputs[site.index_arg]["values"] = f"${axis}.values"
    if names:
        entry["sizes"] = {name: symbol.size for symbol, name in names.items()}
    entry["inputs"] = op.by_param(inputs)
    # The model's opset is worth stating even where it is our default.
    attrs = site.call()[1].model_dump(exclude_defaults=True)
    attrs |= {key: site.attrs[key] for key in ("axis", "opset") if key in site.attrs}
    return entry | ({"attrs": to_literal(attrs)} if attrs else {})


def _row_axis(site: ModelSite) -> str:
    """Returns the name of the entry's one matrix axis."""
    return site.movement.params[0] if site.movement.is_select else "indices"


def _input(operand: Operand, names: dict[Symbol, str]) -> dict[str, Any]:
    shape = [names[dim] if isinstance(dim, Symbol) else dim for dim in operand.shape]
    return {"dtype": operand.dtype, "shape": shape} | ({"constant": True} if operand.constant else {})


def _own_rows(site: ModelSite) -> dict[str, Any]:
    """Returns the row of the model's constant indices, or else of indices in range, by its label."""
    if site.index.values is None:
        return {_IN_RANGE: _IN_RANGE}
    values = site.index.array()
    if len(set(site.index.values)) == 1 and values.size > 1:
        return {_OWN: values.flat[0].item()}
    if values.dtype == bool and values.size > 1:
        values = values.astype(int)  # a mask's pattern shows better in digits
    return {_OWN: values.tolist() if values.size else []}


def _boundary_rows(site: ModelSite) -> dict[str, Any]:
    """Returns a row, by its label, for each kind of boundary index that the op's contract defines."""
    args, attrs = site.call()
    policy, space = site.movement.policy(attrs), site.movement.index_space(args, attrs)
    vectors = math.prod(site.index.sizes) // max(1, len(space.extents))
    if not vectors or not space.extents:
        return {}
    is_gather, signed = not site.movement.is_select, site.index.dtype in dtypes.SIGNED
    wraps = policy.negative == "wrap" and signed
    defines_outside = is_gather and policy.outside in ("clamp", "fill")
    rows: dict[str, Any] = {_IN_RANGE: _IN_RANGE}
    # A pattern starts at the far end, and a very small tensor has no room for the near one.
    if vectors == 1 and max(space.extents) > 1:
        rows["zero"] = False if site.index.dtype == "bool" else 0
    if wraps or (defines_outside and signed):
        rows["negative"] = "negative"
    if wraps and vectors <= 2 * len(space.extents) and max(space.extents) > 1:
        lowest = np.broadcast_to(-space.extents_for(np.empty(site.index.sizes)), site.index.sizes)
        rows["lowest"] = np.maximum(lowest, dtypes.integer_limits(site.index.dtype)[0]).tolist()
    if defines_outside:
        rows["out_of_range"] = "out_of_range"
    return rows
