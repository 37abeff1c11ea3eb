"""Names and text for a spec that is made from a model."""

import re
from collections.abc import Container, Iterable
from itertools import count

from conformance.core.graph import Dim, Symbol

_LONGEST_NAME = 80
_MOST_NODES_NAMED = 8


def case_name(node: str, taken: Container[str]) -> str:
    """Returns a node's name as a case's. `taken` is in lower case, since a name may become a file's."""
    words = re.sub(r"[^\w.-]+", "_", node.replace("/", "."))
    return unused_name(words[-_LONGEST_NAME:].strip("._-") or "node", "-", taken)


def description(nodes: Iterable[str], source: str, notes: Iterable[str]) -> str:
    """Says which of a model's nodes an entry stands for."""
    first, *others = dict.fromkeys(nodes)
    sentences = [f"From {first} in {source}."]
    if others:
        more = f" and {len(others) - _MOST_NODES_NAMED} more" if len(others) > _MOST_NODES_NAMED else ""
        sentences.append(f"Also stands for {', '.join(others[:_MOST_NODES_NAMED])}{more}.")
    return printable(" ".join([*sentences, *dict.fromkeys(notes)]))


def dimension_names(dims: Iterable[Dim | None]) -> dict[Symbol, str]:
    names: dict[Symbol, str] = {}
    for dim in dims:
        if isinstance(dim, Symbol) and dim not in names:
            word = re.sub(r"[^A-Za-z0-9]+", "_", dim.name)[:_LONGEST_NAME].strip("_")
            taken = [name.lower() for name in names.values()]
            names[dim] = unused_name(word if word[:1].isalpha() else f"n{word}", "", taken)
    return names


def unused_name(name: str, joint: str, taken: Container[str]) -> str:
    candidates = (name if number == 1 else f"{name}{joint}{number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate.lower() not in taken)


def printable(text: str) -> str:
    """Returns a model's text on one line, with nothing that a terminal or a YAML parser would act on."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
