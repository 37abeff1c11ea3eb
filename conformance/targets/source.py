"""A program as Python source in its runtime's own API. Workers run it, and reproducers contain it.

Text enters the source only through `literal`, so a user's text never becomes code.
"""

import hashlib
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from conformance.core import dtypes
from conformance.core.errors import NotApplicable
from conformance.core.graph import Dim, Graph, Node, Symbol, Value
from conformance.core.tensor import Array, content_of
from conformance.targets.workers.runtime import BITS

WIDTH = 110  # a longer call gets a line for each argument


@dataclass(frozen=True)
class Block:
    """Statements, and the stage at which the target has refused if they raise an error."""

    stage: str | None  # trace, convert, build, compile or run. With None, an error is our own fault.
    code: str
    states_shape: bool = False  # it only sets `stated_shape`, so most reproducers leave it out


def stating(shape: str) -> Block:
    """Returns the block that reads the result's shape. None, or a size that is no integer, is unknown."""
    return Block(None, f"stated_shape = {shape}", states_shape=True)


@dataclass(frozen=True, eq=False)
class Job:
    """A translated program without its run-time values.

    Its blocks see its `data`, and the names that its target's `library` and `settings` define.
    """

    compile: tuple[Block, ...]  # run once for all jobs with this key
    run: tuple[Block, ...]  # run for each set of feeds. They set `result`, an array.
    inputs: tuple[str, ...] = ()  # the names that the feeds get
    data: Mapping[str, Array | bytes] = field(default_factory=dict)  # constants, or a serialised model
    gives_bits: bool = False  # `result` may hold bare bits, and `result_dtype` names their dtype
    records_passes: bool = False  # its observation says which optimiser passes fired

    @cached_property
    def key(self) -> str:
        """Jobs with one key can share a compile."""
        digest = hashlib.sha256(repr((self.compile, self.run, self.inputs, self.records_passes)).encode())
        for name, value in self.data.items():
            kind = len(value) if isinstance(value, bytes) else type_of(value)
            digest.update(repr((name, kind)).encode())
            digest.update(value if isinstance(value, bytes) else content_of(value))
        return digest.hexdigest()[:32]


@dataclass(frozen=True)
class Code:
    """An expression. A call also keeps its arguments, to be laid out on several lines."""

    text: str
    arguments: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.text


Translation = Callable[..., Code | Value]  # takes a node, then each of its args


def literal(value: object) -> str:
    """Returns the source for plain data, in which a Value stands for its name and Code for itself."""
    match value:
        case Code():
            return value.text
        case Value():
            return value.name
        case list():
            return f"[{', '.join(map(literal, value))}]"
        case tuple():
            return f"({literal(value[0])},)" if len(value) == 1 else f"({', '.join(map(literal, value))})"
        case dict():
            return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
        case str():
            quoted = str.__repr__(value)
            return quoted if '"' in value else f'"{quoted[1:-1]}"'
        case complex():
            return f"complex({literal(value.real)}, {literal(value.imag)})"
        case float():
            return float.__repr__(value) if math.isfinite(value) else f'float("{value}")'
        case int() | None:
            return repr(value)
    raise TypeError(f"a {type(value).__name__} has no literal")


def call(function: str | Code, /, *args: Any, **keywords: Any) -> Code:
    arguments = (*map(literal, args), *(f"{key}={literal(value)}" for key, value in keywords.items()))
    return Code(f"{function}({', '.join(arguments)})", arguments)


def assignment(name: str, value: Any) -> str:
    """Returns the statement `name = value`, on several lines if it is a long call, list or dict."""
    line = f"{name} = {literal(value)}"
    if len(line) <= WIDTH:
        return line
    if isinstance(value, Code) and value.arguments:
        parts = list(value.arguments)
    elif isinstance(value, list):
        parts = list(map(literal, value))
    elif isinstance(value, dict):
        parts = [f"{literal(key)}: {literal(item)}" for key, item in value.items()]
    else:
        return line
    opening = line[: -len(", ".join(parts)) - 1]
    return lines(opening, *(f"    {part}," for part in parts), line[-1])


def lines(*statements: str) -> str:
    return "\n".join(filter(None, statements))


def imports(*modules: str) -> dict[str, str]:
    """Returns a library's entries for modules that go by their own names."""
    return {module: f"import {module}" for module in modules}


def dtype_source(dtype: str) -> Code:
    if dtype == "bool":
        return Code("bool")
    return Code(f"ml_dtypes.{dtype}" if dtype in BITS else f"np.{dtype}")


def type_of(array: Array) -> dict[str, Any]:
    return {"dtype": dtypes.name_of(array.dtype), "shape": list(array.shape)}


def names_of(values: Iterable[Value]) -> tuple[str, ...]:
    return tuple(value.name for value in values)


def dtypes_in(graph: Graph) -> list[str]:
    values = (*graph.inputs, *graph.constants, *(node.result for node in graph.nodes))
    return list(dict.fromkeys(value.dtype for value in values))


def needs_bits(graph: Graph) -> bool:
    """Returns whether the graph has a dtype that NumPy lacks."""
    return not BITS.keys().isdisjoint(dtypes_in(graph))


def first_output(graph: Graph) -> str:
    """Returns the left side of an assignment that sets `output` from a list of the graph's outputs."""
    return "[output, *_]" if graph.returned else "[output]"


def demand_readable(graph: Graph) -> None:
    """Raises NotApplicable if further outputs bring together dtypes that no one job can feed and read."""
    if graph.returned and needs_bits(graph) and dtypes.STRING in dtypes_in(graph):
        raise NotApplicable("no job handles both strings and a dtype that NumPy lacks")


def input_symbols(graph: Graph) -> dict[Dim, str]:
    """Returns a name for each unknown dimension of the inputs. Neither a size nor a spec's text is in it."""
    found = dict.fromkeys(dim for value in graph.inputs for dim in value.shape if isinstance(dim, Symbol))
    return {symbol: f"d{position}" for position, symbol in enumerate(found)}


def shape_entries(node: Node, sizes: tuple[Value, ...]) -> list[int | Value]:
    """Returns the node's `shape` attribute, with each None replaced by its size."""
    remaining = iter(sizes)
    return [next(remaining) if entry is None else entry for entry in node.attrs["shape"]]
