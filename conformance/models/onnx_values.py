"""What is known of a value in an ONNX graph, in both probes."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import onnx
from onnx import TensorProto, TypeProto, helper, numpy_helper

from conformance.core.tensor import Array
from conformance.models.probes import Pair, Probes
from conformance.models.sites import MOST_KEPT_VALUES

Dims = tuple[Pair | None, ...]

_INDEX_BYTES: dict[int, int] = {TensorProto.INT64: 8, TensorProto.INT32: 4, TensorProto.BOOL: 1}
_MOST_OTHER_VALUES = 8  # enough for the floats that decide a shape, such as Resize's scales


@dataclass(frozen=True, eq=False)
class Value:
    elem_type: int = TensorProto.UNDEFINED
    shape: Dims | None = None
    data: tuple[Array, Array] | None = None
    constant: bool = False
    container: tuple[TypeProto, TypeProto] | None = None  # for a sequence or an optional
    lost_at: str = ""  # the node at which its type or rank became unknown

    @property
    def typed(self) -> bool:
        return bool(self.container or (self.elem_type and self.shape is not None))

    def type_in(self, probe: int) -> TypeProto:
        if self.container:
            return self.container[probe]
        sizes = None if self.shape is None else [dim and dim[probe] for dim in self.shape]
        return helper.make_tensor_type_proto(self.elem_type, sizes)

    def without_probe_sizes(self) -> "Value":
        shape = self.shape and tuple(dim if dim and dim[0] == dim[1] else None for dim in self.shape)
        return replace(self, shape=shape, data=self.data if self.constant else None)

    def at_run_time(self) -> "Value":
        return replace(self, data=None, constant=False)


def is_small(elem_type: int, shape: Dims | None) -> bool:
    """Whether a tensor could be indices, a mask or a shape, as opposed to weights."""
    if shape is None or None in shape:
        return False
    size = math.prod(max(dim) for dim in shape if dim)
    return size <= (MOST_KEPT_VALUES if elem_type in _INDEX_BYTES else _MOST_OTHER_VALUES)


def of_tensor(tensor: TensorProto, folder: Path) -> Value:
    shape = tuple((size, size) if size >= 0 else None for size in tensor.dims)
    array = _read(tensor, folder) if is_small(tensor.data_type, shape) else None
    return Value(tensor.data_type, shape, None if array is None else (array, array), constant=True)


def _read(tensor: TensorProto, folder: Path) -> Array | None:
    if tensor.data_location == TensorProto.EXTERNAL:
        if tensor.data_type not in _INDEX_BYTES:
            return None
        # Whatever length the model states, read no more than the shape holds.
        length = math.prod(tensor.dims) * _INDEX_BYTES[tensor.data_type]
        place = [entry for entry in tensor.external_data if entry.key in ("location", "offset")]
        tensor = TensorProto(
            dims=tensor.dims,
            data_type=tensor.data_type,
            data_location=TensorProto.EXTERNAL,
            external_data=[*place, onnx.StringStringEntryProto(key="length", value=str(length))],
        )
    try:
        return numpy_helper.to_array(tensor, str(folder))
    except (OSError, ValueError, TypeError, KeyError, RuntimeError, onnx.checker.ValidationError):
        return None


def of_types(first: TypeProto, second: TypeProto) -> Value:
    if not first.HasField("tensor_type"):
        return Value(container=(first, second) if first.WhichOneof("value") else None)
    one, other = _sizes(first), _sizes(second)
    if one is None or other is None or len(one) != len(other):
        return Value(first.tensor_type.elem_type)
    # An axis that is empty in one probe only was probed at too small a size.
    dims = ((a, b) if min(a, b) > 0 or a == b == 0 else None for a, b in zip(one, other, strict=True))
    return Value(first.tensor_type.elem_type, tuple(dims))


def _sizes(kind: TypeProto) -> list[int] | None:
    if not kind.tensor_type.HasField("shape"):
        return None
    return [dim.dim_value if dim.HasField("dim_value") else -1 for dim in kind.tensor_type.shape.dim]


def declared(kind: TypeProto, probes: Probes, *, is_model_input: bool = False) -> Value:
    """Only the model's inputs bring new sizes: elsewhere a size follows from theirs, or is unknown."""
    value = of_types(kind, kind)
    if value.shape is None:
        return value
    dims = list(value.shape)
    for axis, dim in enumerate(kind.tensor_type.shape.dim):
        name = str(dim.dim_param)
        if dims[axis] is None and is_model_input:
            # Converters number nameless axes one by one, though the inputs share them.
            nameless = name in ("", "?") or name.startswith("unk__")
            dims[axis] = probes.pair(f"axis{axis}" if nameless else name)
        elif dims[axis] is None:
            dims[axis] = probes.named.get(name)
    return replace(value, shape=tuple(dims))


def completed(value: Value, stated: Value) -> Value:
    """What inference found, with its gaps filled from what the model states."""
    if not value.typed:
        return replace(stated, elem_type=value.elem_type or stated.elem_type, lost_at=value.lost_at)
    if value.shape is None or stated.shape is None or len(value.shape) != len(stated.shape):
        return value
    return replace(value, shape=tuple(a or b for a, b in zip(value.shape, stated.shape, strict=True)))


def either(one: Value, other: Value) -> Value:
    """What holds whichever of the two it is."""
    if one.shape is None or other.shape is None or len(one.shape) != len(other.shape):
        return Value(one.elem_type or other.elem_type, container=one.container)
    shape = tuple(a if a == b else None for a, b in zip(one.shape, other.shape, strict=True))
    return Value(one.elem_type, shape)
