"""Arrays as the raw bytes that workers take and give."""

from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.graph import Dim, Graph, Symbol
from conformance.core.tensor import Array


def type_of(array: Array) -> dict[str, Any]:
    return {"dtype": dtypes.name_of(array.dtype), "shape": list(array.shape)}


def bytes_of(array: Array) -> memoryview:
    """Row-major, and without a copy if the array already is."""
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def from_bytes(kind: dict[str, Any], data: bytearray) -> Array:
    return np.frombuffer(data, dtypes.to_numpy(kind["dtype"])).reshape(kind["shape"])


def input_symbols(graph: Graph) -> dict[Dim, str]:
    """A name for each unknown dimension of the inputs. Neither a size nor a spec's text is in it."""
    found = dict.fromkeys(dim for value in graph.inputs for dim in value.shape if isinstance(dim, Symbol))
    return {symbol: f"d{position}" for position, symbol in enumerate(found)}
