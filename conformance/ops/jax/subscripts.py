"""A NumPy subscript such as `x[i, 1:3, None]`, as text and as parts. The text is parsed and never run."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import EllipsisType
from typing import Any

import numpy as np

from conformance.core.tensor import Array

NAMES = "ijklmn"  # of the index args, in their order
_MOST_CHARACTERS = 2000
_PARTS = "i, j and so on, an integer, a slice, None, ..., True, False, or a list of integers or of booleans"


@dataclass(frozen=True)
class IndexArg:
    """Stands for the op's next index arg."""


# An array is a list in the text: of integers, or a mask.
Part = IndexArg | int | bool | slice | EllipsisType | Array | None


@lru_cache(maxsize=4096)
def parse(text: str) -> tuple[Part, ...]:
    """Returns the parts between a subscript's commas. Raises ValueError."""
    if len(text) > _MOST_CHARACTERS:
        raise ValueError(f"a subscript has at most {_MOST_CHARACTERS} characters")
    try:
        tree = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        tree = None
    if not isinstance(tree, ast.Subscript) or not isinstance(tree.value, ast.Name):
        raise ValueError(
            'expected a subscript such as "x[i, 1:3]". For x.at[i].get(...), give its keywords beside it'
        )
    nodes = tree.slice.elts if isinstance(tree.slice, ast.Tuple) else [tree.slice]
    parts = tuple(map(_part, nodes))
    names = [ast.unparse(node) for node, part in zip(nodes, parts, strict=True) if isinstance(part, IndexArg)]
    if names != list(NAMES[: len(names)]):
        raise ValueError(
            f"the indices are called {', '.join(NAMES)}, once each and in that order; got {', '.join(names)}"
        )
    return parts


def spell(parts: Sequence[Part]) -> str:
    """Returns the text that `parse` reads as these parts."""
    return f"x[{between_brackets(parts, NAMES)}]"


def between_brackets(parts: Sequence[Part], names: Sequence[str], array: str = "{}") -> str:
    """Returns the parts as Python, with these names for the index args and each list put into `array`."""
    unused = iter(names)

    def text(part: Part) -> str:
        if isinstance(part, IndexArg):
            return next(unused)
        if isinstance(part, slice):
            bounds = ("" if bound is None else str(bound) for bound in (part.start, part.stop, part.step))
            return ":".join(bounds).removesuffix(":")
        if isinstance(part, np.ndarray):
            return array.format(part.tolist())
        return "..." if part is ... else str(part)

    return ", ".join(map(text, parts)) or "()"


def is_mask(part: Part) -> bool:
    return isinstance(part, np.ndarray) and part.dtype == bool


def axis_count(part: Part) -> int:
    """Returns how many of the data's axes a part addresses. An ellipsis takes those that are left."""
    if part is None or part is ... or isinstance(part, bool):
        return 0
    return part.ndim if isinstance(part, np.ndarray) and is_mask(part) else 1


def _part(node: ast.expr) -> Part:
    match node:
        case ast.Constant(value=None) | ast.Attribute(value=ast.Name(), attr="newaxis"):
            return None
        case ast.Constant(value=EllipsisType()) | ast.Name(id="Ellipsis"):
            return ...
        case ast.Name():
            return IndexArg()
        case ast.Slice():
            return slice(*map(_bound, (node.lower, node.upper, node.step)))
        case ast.List():
            return _array(node)
    return _number(node, _PARTS)


def _bound(node: ast.expr | None) -> int | None:
    if node is None or (isinstance(node, ast.Constant) and node.value is None):
        return None
    return int(_number(node, "an integer in a slice"))


def _array(node: ast.List) -> Array:
    def nested(item: ast.expr) -> Any:
        if isinstance(item, ast.List):
            return list(map(nested, item.elts))
        return _number(item, "an integer or a boolean in a list")

    rows = nested(node)
    try:
        values = np.array(rows)
    except ValueError:
        raise ValueError("the rows of a list must have one length") from None
    if not values.size:
        raise ValueError("an empty list has no dtype; give empty indices as an input")
    return values


def _number(node: ast.expr, expected: str) -> int:
    match node:
        case ast.Constant(value=int(number)) if number < 2**63:
            return number
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))) if number <= 2**63:
            return -number
        case ast.Constant(value=int()) | ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int())):
            raise ValueError("an integer in a subscript must fit 64 bits")
    raise ValueError(f"expected {expected} at column {node.col_offset + 1}")
