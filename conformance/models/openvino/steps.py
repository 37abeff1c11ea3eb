"""The steps that spell one OpenVINO layer, and the values that they add to the graph."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.graph import Dim
from conformance.core.tensor import Array
from conformance.models.graph import ModelNode, ModelValue
from conformance.models.openvino.layers import Layer


class NoSteps(Exception):
    """No steps of specs mean the same as the layer."""


def need(holds: object) -> None:
    if not holds:
        raise NoSteps


def foreign_node(layer: Layer) -> ModelNode:
    """Returns the layer as a node without an op of specs."""
    return ModelNode(layer.name, layer.kind, layer.args, layer.outs, region=layer.region)


class Steps:
    """Collects a layer's steps. The graph gets their values only from `finish`, as one may raise NoSteps."""

    def __init__(self, layer: Layer, values: dict[str, ModelValue]) -> None:
        self.layer = layer
        self.attrs: dict[str, Any] = layer.node.get_attributes()
        self.out = layer.outs[0]
        self._values = values
        self._added: dict[str, ModelValue] = {}
        self._nodes: list[ModelNode] = []

    def value(self, key: str) -> ModelValue:
        return self._added[key] if key in self._added else self._values[key]

    def shape(self, key: str) -> tuple[Dim | None, ...]:
        if (shape := self.value(key).shape) is None:
            raise NoSteps
        return shape

    def dtype(self, key: str) -> str:
        if (dtype := self.value(key).dtype) is None or dtype not in dtypes.KNOWN:
            raise NoSteps
        return dtype

    def is_known(self, key: str) -> bool:
        return self.value(key).constant and self.value(key).values is not None

    def array(self, key: str) -> Array:
        """Returns a small constant's values."""
        value = self.value(key)
        if not value.constant or value.values is None:
            raise NoSteps
        return value.values

    def integers(self, key: str) -> list[int]:
        return [int(number) for number in self.array(key).ravel().tolist()]

    def length(self, key: str) -> int:
        """Returns the static length of a vector, or 1 for a scalar."""
        length, *others = self.shape(key) or (1,)
        if others or not isinstance(length, int):
            raise NoSteps
        return length

    def step(self, op: str, *args: str, out: str | None = None, **attrs: Any) -> str:
        """Adds a step whose result is `out`, or else the layer's first. Returns the result's key."""
        outs = (self.out if out is None else out,)
        self._nodes.append(
            replace(foreign_node(self.layer), op=f"onnx.{op}", args=args, outs=outs, attrs=attrs)
        )
        return outs[0]

    def between(self, like: str, **changes: Any) -> str:
        """Adds a value for one step to hand to the next, which differs from `like` by `changes`."""
        value = replace(self.value(like), **changes)
        if value.values is not None and value.dtype is not None:
            sizes = [dim for dim in value.shape or () if isinstance(dim, int)]
            values = value.values.reshape(sizes) if "shape" in changes else value.values
            value = replace(value, values=values.astype(dtypes.to_numpy(value.dtype)))
        return self._add(value)

    def constant(self, numbers: Array | Sequence[int] | int, dtype: str = "int64") -> str:
        array = np.asarray(numbers).astype(dtypes.to_numpy(dtype))
        return self._add(ModelValue(dtype, array.shape, constant=True, values=array))

    def cast(self, key: str, dtype: str) -> str:
        """Returns the key of the value as `dtype`."""
        if self.dtype(key) == dtype:
            return key
        if self.is_known(key):
            return self.constant(self.array(key), dtype)
        return self.step("Cast", key, out=self.between(key, dtype=dtype), to=dtype)

    def vector(self, key: str, dtype: str = "int64") -> str:
        """Returns the key of a scalar or a vector of integers as a vector of `dtype`."""
        self.length(key)
        if self.shape(key):
            return self.cast(key, dtype)
        if self.is_known(key):
            return self.constant(self.integers(key), dtype)
        scalar = self.cast(key, dtype)
        return self.step("Unsqueeze", scalar, out=self.between(scalar, shape=(1,)), axes=[0])

    def finish(self) -> list[ModelNode]:
        self._values |= self._added
        return self._nodes

    def _add(self, value: ModelValue) -> str:
        key = f"{self.out}#{len(self._added)}"
        while key in self._values:
            key += "'"
        self._added[key] = value
        return key
