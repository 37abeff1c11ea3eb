"""Executes a list of calls, in the form that conformance.targets.calls describes."""

import functools
import math
from typing import Any

from conformance.targets.workers.runtime import OurMistake, Tensor

_STANDARD_NAMES = {"complex": complex, "float": float, "functools": functools, "math": math}


def constants_of(program: dict[str, Any], buffers: list[bytearray]) -> dict[str, Tensor]:
    return {
        constant["name"]: Tensor.from_bytes(constant["dtype"], constant["shape"], data)
        for constant, data in zip(program["constants"], buffers, strict=True)
    }


def execute(statements: list[Any], names: dict[str, Any]) -> Any:
    """The last statement's value. Only what a called function raises gets out as it is."""
    scope = {**_STANDARD_NAMES, **names}
    for name, expression in statements:
        scope[name] = _evaluate(expression, scope)
    return scope[statements[-1][0]]


def _evaluate(expression: Any, scope: dict[str, Any]) -> Any:
    if isinstance(expression, list):
        return [_evaluate(element, scope) for element in expression]
    if not isinstance(expression, dict):
        return expression
    if "call" in expression:
        keywords = {key: _evaluate(value, scope) for key, value in expression["kwargs"].items()}
        return _evaluate(expression["call"], scope)(*_evaluate(expression["args"], scope), **keywords)
    if "tuple" in expression:
        return tuple(_evaluate(expression["tuple"], scope))
    try:
        if "item" in expression:
            return _evaluate(expression["item"], scope)[expression["index"]]
        first, *attributes = expression["ref"].split(".")
        return functools.reduce(getattr, attributes, scope[first])
    except (LookupError, AttributeError) as error:
        raise OurMistake(f"can't evaluate {expression}") from error
