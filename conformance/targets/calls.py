"""A program as a list of Python calls, in plain data that can be executed or printed.

An expression is None, a bool, a number, a string, a list of expressions, or one of:

| form | Python |
|---|---|
| `{"ref": "x.shape"}` | `x.shape` |
| `{"call": f, "args": [a], "kwargs": {"k": b}}` | `f(a, k=b)` |
| `{"tuple": [a, b]}` | `(a, b)` |
| `{"item": a, "index": 1}` | `a[1]` |

A program has `inputs` and `constants` (each a `name`, `dtype` and `shape`; the job's buffers hold
the constants' bytes), and `statements`: pairs of a name and an expression. The last is the result.
"""

import math
from collections.abc import Callable
from typing import Any

from conformance.core.graph import Dim, Graph, Node, Value
from conformance.targets.base import Job
from conformance.targets.tensors import type_of

Expression = Any
Translation = Any  # a function from a node and each of its args to an expression


def ref(path: str) -> Expression:
    return {"ref": path}


def call(function: str | Expression, /, *args: Any, **kwargs: Any) -> Expression:
    return {
        "call": ref(function) if isinstance(function, str) else function,
        "args": [_expression(arg) for arg in args],
        "kwargs": {key: _expression(arg) for key, arg in kwargs.items()},
    }


def item(sequence: Expression, index: int) -> Expression:
    return {"item": sequence, "index": index}


def _expression(value: Any) -> Expression:
    if isinstance(value, Value):
        return ref(value.name)
    if isinstance(value, list):
        return [_expression(element) for element in value]
    if isinstance(value, tuple):
        return {"tuple": [_expression(element) for element in value]}
    if isinstance(value, complex):
        return call("complex", value.real, value.imag)
    if isinstance(value, float) and not math.isfinite(value):
        return call("float", repr(value))
    return value


def shape_entries(node: Node, sizes: tuple[Value, ...]) -> list[int | Value]:
    """The node's `shape` attribute, with each None replaced by its size."""
    remaining = iter(sizes)
    return [next(remaining) if entry is None else entry for entry in node.attrs["shape"]]


def job_of_calls(
    graph: Graph,
    translate: Callable[[Node], Expression],
    spell: Callable[[Dim], int | str],
    **extra: Any,
) -> Job:
    """`spell` gives a dimension of an input as the runtime wants it."""
    program = {
        "inputs": [
            {"name": value.name, "dtype": value.dtype, "shape": [spell(dim) for dim in value.shape]}
            for value in graph.inputs
        ],
        "constants": [{"name": value.name, **type_of(array)} for value, array in graph.constants.items()],
        "statements": [[node.result.name, _expression(translate(node))] for node in graph.nodes],
        **extra,
    }
    return Job(program, tuple(array.tobytes() for array in graph.constants.values()))
