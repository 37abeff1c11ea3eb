"""From a model's sites to a spec file that is known to load."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from conformance.core.case import Case
from conformance.core.errors import UsageError
from conformance.models import edges
from conformance.models.entries import case_name, description_of, entry_of, printable, row_axis
from conformance.models.fitting import fitted
from conformance.models.scaling import SCALED, scaled
from conformance.models.sites import MOST_KEPT_VALUES, Found, Site, Skipped, Unusable
from conformance.ops.base import NoAnswer
from conformance.specs import SpecError, dump_spec, load_cases


@dataclass(frozen=True)
class Imported:
    source: str
    text: str  # the spec file
    nodes: int
    entries: int
    cases: int
    scaled: list[str]  # a line for each entry that was scaled down
    skipped: list[str]  # a line for each node that has no case

    def load(self, stem: str) -> list[Case]:
        return [replace(case, file=self.source, line=0) for case in _load(self.text, case_name(stem, ()))]


def spec_of(found: Found, source: str, *, full_size: bool) -> Imported:
    source, skipped = printable(source), list(found.skipped)
    entries: dict[str, dict[str, Any]] = {}
    have_edges: set[str] = set()
    scalings, nodes, cases = [], 0, 0
    for sites in _distinct(found.sites):
        name = case_name(sites[0].node, entries)
        # Nodes that differ only in their constant indices need the edges once.
        shape_key = _signature(sites[0].with_index_values(None))
        try:
            site = _prepared(sites[0], full_size=full_size)
            rows = edges.own_rows(site) | ({} if shape_key in have_edges else edges.edge_rows(site))
            site, rows = _checked(site, rows)
        except Unusable as reason:
            skipped += [Skipped(site.node, str(reason)) for site in sites]
            continue
        have_edges.add(shape_key)
        entries[name.lower()] = entry_of(site, name, description_of([site, *sites[1:]], source), rows)
        scalings += [f"{name}: {note}" for note in site.notes if note.startswith(SCALED)]
        nodes, cases = nodes + len(sites), cases + len(rows)
    lines = list(dict.fromkeys(printable(f"{item.node}: {item.reason}") for item in skipped))
    if not entries:
        what = "no gather or select that can be imported:" if lines else "no gathers or selects"
        raise UsageError("\n  ".join([f"{source} has {what}", *lines]))
    header = [f"The gathers and selects of {source}. Data is generated: no weights were copied."]
    header += [f"Skipped {line}" for line in lines]
    text = "".join(f"# {line}\n" for line in header) + dump_spec(list(entries.values()))
    return Imported(source, text, nodes, len(entries), cases, scalings, lines)


def _signature(site: Site) -> str:
    return repr((site.op, sorted(site.attrs.items()), site.operands))


def _distinct(sites: list[Site]) -> list[list[Site]]:
    groups: dict[str, list[Site]] = {}
    for site in sites:
        groups.setdefault(_signature(site), []).append(site)
    return list(groups.values())


def _prepared(site: Site, *, full_size: bool) -> Site:
    try:
        site = fitted(site)
    except ValidationError as error:
        problem = error.errors()[0]
        raise Unusable(f"it is invalid: {'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None
    if site.index.constant and site.index.values is None:
        site = site.noting(
            f"Its constant `{row_axis(site)}` is generated: the model's has over {MOST_KEPT_VALUES} values "
            "or couldn't be read."
        )
    return site if full_size else scaled(site)


def _checked(site: Site, rows: dict[str, Any]) -> tuple[Site, dict[str, Any]]:
    """Loads the entry as a run would. Drops the added rows that repeat another or have no answer."""
    try:
        cases = _load(dump_spec([entry_of(site, "trial", "", rows)]), "trial")
    except SpecError as error:
        raise Unusable(error.problems[0].message.partition("; correct it")[0]) from None
    own, kept, seen = next(iter(rows)), {}, set()
    for case in cases:
        label, args = case.axes[row_axis(site)], [item.tensor for item in case.program.inputs]
        if (indices := args[site.movement.index_arg]).size <= MOST_KEPT_VALUES:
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
