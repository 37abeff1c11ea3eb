"""OpenVINO's element types and tensors, to and from NumPy's."""

import math
from typing import Any

import numpy as np
import openvino as ov

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.targets.openvino.translation import ELEMENT_TYPES

_DTYPES = {name: dtype for dtype, name in ELEMENT_TYPES.items()}


def dtype_of(element_type: Any) -> str | None:
    """Returns our name for the type, or OpenVINO's if specs lack it, or None if the type is unknown."""
    name = str(element_type.get_type_name())
    return None if element_type.is_dynamic() else _DTYPES.get(name, name)


def array_of(tensor: Any) -> Array | None:
    """Returns a tensor's values, as a view where that is possible, or None if specs lack its dtype."""
    dtype, shape = dtype_of(tensor.element_type), tuple(tensor.shape)
    if dtype is None or dtype not in dtypes.KNOWN:
        return None
    if 0 in shape:
        return np.empty(shape, dtypes.to_numpy(dtype))
    if dtype == dtypes.STRING:
        texts = [text.decode(errors="replace") for text in tensor.bytes_data.flat]
        return np.array(texts, dtypes.to_numpy(dtype)).reshape(shape)
    content: Array = tensor.data.reshape(-1).view(np.uint8)
    if dtype in dtypes.FOUR_BIT:
        content = np.stack([content & 15, content >> 4], 1).reshape(-1)[: math.prod(shape)]
    return content.view(dtypes.to_numpy(dtype)).reshape(shape)


def tensor_of(array: Array) -> Any:
    """Returns a tensor with the array's bits, since OpenVINO would silently cast an array."""
    dtype = dtype_of_array(array)
    tensor = ov.Tensor(getattr(ov.Type, ELEMENT_TYPES[dtype]), ov.Shape(list(array.shape)))
    if array.size and dtype == dtypes.STRING:
        tensor.bytes_data = np.array([str(text).encode() for text in array.flat]).reshape(array.shape)
    elif array.size:
        content = array.ravel().view(np.uint8)
        if dtype in dtypes.FOUR_BIT:
            halves = np.append(content & 15, np.uint8(0))
            content = halves[:-1:2] | halves[1::2] << 4
        tensor.data.reshape(-1).view(np.uint8)[:] = content
    return tensor


def dtype_of_array(array: Array) -> str:
    return dtypes.STRING if array.dtype.kind in "OTU" else dtypes.name_of(array.dtype)
