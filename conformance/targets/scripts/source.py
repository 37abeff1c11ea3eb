"""Arrays and calls as Python source. Text only ever appears through `repr`."""

import re
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.targets.base import Job
from conformance.targets.calls import Expression
from conformance.targets.tensors import from_bytes

OUTSIDE_NUMPY = ("bfloat16", *dtypes.FLOAT8)
_SHORTEST_RANGE = 16


def dtype_source(dtype: str) -> str:
    return "bool" if dtype == "bool" else f"{'ml_dtypes' if dtype in OUTSIDE_NUMPY else 'np'}.{dtype}"


def array_source(array: Array) -> str:
    name = dtypes.name_of(array.dtype)
    return pattern_source(array) or f"np.array({_values_source(array.tolist(), name)}, {dtype_source(name)})"


def pattern_source(array: Array) -> str | None:
    """For an array that needs no list of its values."""
    dtype, content = dtype_source(dtypes.name_of(array.dtype)), array.tobytes()
    if 0 < array.size < _SHORTEST_RANGE:
        return None
    if content.count(0) == len(content):
        return f"np.zeros({array.shape}, {dtype})"
    for start in (0, 1):
        with np.errstate(all="ignore"):
            counted = np.arange(start, start + array.size).astype(array.dtype)
        if counted.tobytes() == content:
            return f"np.arange({start}, {start + array.size}).astype({dtype}).reshape({array.shape})"
    return None


def _values_source(values: Any, dtype: str) -> str:
    if isinstance(values, list):
        return f"[{', '.join(_values_source(value, dtype) for value in values)}]"
    if isinstance(values, complex):
        return f"complex({_values_source(values.real, '')}, {_values_source(values.imag, '')})"
    if dtype in ("float16", "float32"):
        short = float(str(np.dtype(dtype).type(values)))
        values = short if float(np.dtype(dtype).type(short)) == values else values
    return re.sub("nan|inf", r"np.\g<0>", repr(values))


def expression_source(expression: Expression) -> str:
    if isinstance(expression, list):
        return f"[{', '.join(map(expression_source, expression))}]"
    if not isinstance(expression, dict):
        return repr(expression)
    if "call" in expression:
        keywords = [f"{key}={expression_source(value)}" for key, value in expression["kwargs"].items()]
        arguments = ", ".join([*map(expression_source, expression["args"]), *keywords])
        return f"{expression_source(expression['call'])}({arguments})"
    if "tuple" in expression:
        return f"({expression_source(expression['tuple'])[1:-1]}{',' * (len(expression['tuple']) == 1)})"
    if "item" in expression:
        return f"{expression_source(expression['item'])}[{expression['index']}]"
    return str(expression["ref"])


def statement_lines(job: Job) -> list[str]:
    return [f"{name} = {expression_source(expression)}" for name, expression in job.program["statements"]]


def result_name(job: Job) -> str:
    return str(job.program["statements"][-1][0])


def constants_of(job: Job) -> dict[str, Array]:
    pairs = zip(job.program["constants"], job.buffers, strict=True)
    return {constant["name"]: from_bytes(constant, bytearray(data)) for constant, data in pairs}
