"""Values that a spec writes out, as arrays."""

import cmath
import math
import re
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.tensor import Array, Shape, format_index
from conformance.specs import limits
from conformance.specs.values.data_patterns import DATA_PATTERNS
from conformance.specs.yaml.nodes import Node

_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")


def is_literal(node: Node, dtype: str | None) -> bool:
    """Returns whether `values` is written out. Text names a pattern, unless it is a number or a string."""
    if dtype == dtypes.STRING:
        return node.value not in DATA_PATTERNS
    return not isinstance(node.value, str) or _number(node) is not None


def literal_array(node: Node, dtype: str, shape: Shape | None) -> Array:
    """Returns the values. A scalar fills `shape` without taking memory, and a flat list is laid out in it."""
    array: Array = node.derive(_array, dtype)
    if shape is None or shape == array.shape:
        return array
    if array.ndim == 0:
        return np.broadcast_to(array, shape)
    if array.ndim == 1 and array.size == math.prod(shape):
        return array.reshape(shape)
    given = f"{array.size} values" if array.ndim == 1 else f"values of shape {format_index(array.shape)}"
    raise node.error(f"{given} don't fit shape {format_index(shape)}, which holds {math.prod(shape)}", "fit")


def _array(node: Node, dtype: str) -> Array:
    shape, leaves = node.derive(_flattened)
    if dtype in dtypes.INEXACT:
        return _inexact(leaves, dtype).reshape(shape)
    if dtype == dtypes.STRING:
        return np.array(list(map(_string, leaves)), dtypes.to_numpy(dtype)).reshape(shape)
    return np.array([_integer(leaf, dtype) for leaf in leaves], dtypes.to_numpy(dtype)).reshape(shape)


def _flattened(node: Node) -> tuple[Shape, list[Node]]:
    shape: list[int] = []
    level = [node]
    while level and any(isinstance(item.value, list) for item in level):
        for item in level:
            if _extent(item) != _extent(level[0]):
                raise item.error(f"ragged values: {_extent(item)} here, but {_extent(level[0])} before it")
        shape.append(len(level[0].value))
        level = [child for item in level for child in item.value]
    if len(shape) > limits.RANK:
        raise node.error(f"rank {len(shape)} is past the limit of {limits.RANK}")
    return tuple(shape), level


def _extent(node: Node) -> str:
    return f"a list of {len(node.value)}" if isinstance(node.value, list) else "a single value"


def _number(node: Node) -> Any:
    """Returns the node's number, or None. JSON has no NaN or complex number, so these may come as text."""
    if not isinstance(node.value, str):
        return node.value if isinstance(node.value, int | float) else None
    text = node.value.replace(" ", "").lower().replace(".nan", "nan").replace(".inf", "inf")
    for parse in (int, float, complex):
        try:
            return parse(text)
        except ValueError:
            continue
    return None


def _string(leaf: Node) -> str:
    """Returns the text as it was spelled, so that `007` and `true` need no quotes."""
    if isinstance(leaf.value, dict):
        raise leaf.mismatch("text")
    if _NOT_TEXT.search(leaf.text):
        raise leaf.error("a string can't hold NUL or half a surrogate pair, which the runtimes' APIs lose")
    return leaf.text


def _integer(leaf: Node, dtype: str) -> int:
    number = _number(leaf)
    if number is None or (isinstance(number, bool) and dtype != "bool"):
        raise leaf.mismatch("true or false" if dtype == "bool" else "an integer")
    low, high = dtypes.integer_limits(dtype)
    if isinstance(number, complex) or not low <= number <= high or number != int(number):
        holds = "true and false" if dtype == "bool" else f"integers from {low} to {high}"
        raise leaf.error(f"{dtype} can't hold {leaf.describe()}; it holds {holds}", "range")
    if isinstance(number, float) and abs(number) > 2**53:
        raise leaf.error(f"{leaf.text} is too large to be exact as a float; write it as an integer")
    return int(number)


def _inexact(leaves: list[Node], dtype: str) -> Array:
    numbers = np.array([_float_or_complex(leaf, dtype) for leaf in leaves], np.complex128)
    wanted = numbers.view(np.float64) if dtype in dtypes.COMPLEX else numbers.real
    wanted[np.isnan(wanted)] = np.nan  # one NaN, so that a case can be written out again
    with np.errstate(all="ignore"):
        array = (numbers if dtype in dtypes.COMPLEX else wanted).astype(dtypes.to_numpy(dtype))
        held = (
            array.astype(np.complex128).view(np.float64) if dtype in dtypes.COMPLEX else array.astype(float)
        )
    lost = (np.isinf(wanted) != np.isinf(held)) | (np.isnan(wanted) != np.isnan(held))
    lost |= (wanted != 0) & (held == 0)
    if lost.any():
        position = int(np.argmax(lost))
        leaf = leaves[position // 2 if dtype in dtypes.COMPLEX else position]
        raise leaf.error(f"{dtype} can't hold {leaf.describe()}; it would become {held[position]}", "range")
    return array


def _float_or_complex(leaf: Node, dtype: str) -> complex:
    number = _number(leaf)
    if number is None or isinstance(number, bool):
        raise leaf.mismatch("a number")
    if isinstance(number, complex) and dtype not in dtypes.COMPLEX:
        raise leaf.error(f"{dtype} can't hold the complex number {leaf.describe()}", "range")
    too_large = isinstance(number, int) and number.bit_length() > 1023
    if too_large or (cmath.isinf(number) and "inf" not in leaf.text.lower()):
        raise leaf.error(f"{dtype} can't hold {leaf.describe()}; it would become inf", "range")
    return complex(-0.0 if leaf.text == "-0" else number)
