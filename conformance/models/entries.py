"""A site as an entry of a spec file's `cases`."""

import re
from collections.abc import Container, Sequence
from itertools import count
from typing import Any

from conformance.core.graph import Symbol
from conformance.core.literals import to_literal
from conformance.models.sites import Operand, Site

_LONGEST_NAME = 80
_MOST_NODES_NAMED = 8


def entry_of(site: Site, name: str, description: str, rows: dict[str, Any]) -> dict[str, Any]:
    op = site.movement
    names = _dimension_names(site)
    inputs = [_input(operand, names) for operand in site.operands]
    axis = row_axis(site)
    entry: dict[str, Any] = {"name": name, "description": description, "op": site.op}
    if all(isinstance(values, str) for values in rows.values()):
        entry["matrix"] = {axis: list(rows)}
        inputs[op.index_arg]["values"] = f"${axis}"
    else:
        entry["matrix"] = {axis: [{"id": label, "values": values} for label, values in rows.items()]}
        inputs[op.index_arg]["values"] = f"${axis}.values"
    if names:
        entry["sizes"] = {name: symbol.size for symbol, name in names.items()}
    single = len(op.params) - op.variadic
    entry["inputs"] = dict(zip(op.params, [*inputs[:single], inputs[single:]], strict=False))
    # The model's opset is worth stating even where it is our default.
    attrs = site.call()[1].model_dump(exclude_defaults=True)
    attrs |= {key: site.attrs[key] for key in ("axis", "opset") if key in site.attrs}
    return entry | ({"attrs": to_literal(attrs)} if attrs else {})


def row_axis(site: Site) -> str:
    return "indices" if site.movement.index_arg else site.movement.params[0]


def case_name(node: str, taken: Container[str]) -> str:
    """`taken` holds names in lower case, since a name may become a file's."""
    words = re.sub(r"[^\w.-]+", "_", node.replace("/", "."))
    return _unused(words[-_LONGEST_NAME:].strip("._-") or "node", "-", taken)


def description_of(sites: Sequence[Site], source: str) -> str:
    first, *others = dict.fromkeys(f"{s.node} ({s.place})" if s.place else s.node for s in sites)
    sentences = [f"From {first} in {source}."]
    if others:
        more = f" and {len(others) - _MOST_NODES_NAMED} more" if len(others) > _MOST_NODES_NAMED else ""
        sentences.append(f"Also stands for {', '.join(others[:_MOST_NODES_NAMED])}{more}.")
    return printable(" ".join([*sentences, *dict.fromkeys(note for site in sites for note in site.notes)]))


def printable(text: str) -> str:
    """A model's text on one line, with nothing that a terminal or a YAML parser would act on."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _input(operand: Operand, names: dict[Symbol, str]) -> dict[str, Any]:
    shape = [names[dim] if isinstance(dim, Symbol) else dim for dim in operand.shape]
    return {"dtype": operand.dtype, "shape": shape} | ({"constant": True} if operand.constant else {})


def _dimension_names(site: Site) -> dict[Symbol, str]:
    names: dict[Symbol, str] = {}
    for dim in (dim for operand in site.operands for dim in operand.shape):
        if isinstance(dim, Symbol) and dim not in names:
            word = re.sub(r"[^A-Za-z0-9]+", "_", dim.name)[:_LONGEST_NAME].strip("_")
            taken = [name.lower() for name in names.values()]
            names[dim] = _unused(word if word[:1].isalpha() else f"n{word}", "", taken)
    return names


def _unused(name: str, joint: str, taken: Container[str]) -> str:
    candidates = (name if number == 1 else f"{name}{joint}{number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate.lower() not in taken)
