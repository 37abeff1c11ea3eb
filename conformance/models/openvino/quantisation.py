"""FakeQuantize as a QuantizeLinear, and what turns its integers back into floats."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.models.graph import ModelNode, ModelValue
from conformance.models.openvino.layers import Layer
from conformance.models.openvino.steps import NoSteps, Steps, foreign_node, need

_STORED = {16: ("uint4", "int4"), 256: ("uint8", "int8"), 65536: ("uint16", "int16")}  # by `levels`
_SLACK = 0.125  # of a level. Saving a range as float16 moves its zero point by up to this.


@dataclass(frozen=True)
class _Grid:
    """The numbers that the levels stand for: one scale, or one for each position along `axis`."""

    scale: Array
    zero_level: Array  # the level that stands for 0, counting from the lowest
    axis: int | None

    def gives_integers_of(self, dtype: str) -> bool:
        return bool((self.scale == 1).all() and (self.zero_level == -dtypes.integer_limits(dtype)[0]).all())


def quantising_nodes(
    layer: Layer, only_reader: Layer | None, values: dict[str, ModelValue]
) -> list[ModelNode]:
    """Returns a FakeQuantize's nodes. They stand for its only reader too if that Converts to the integers."""
    steps = Steps(layer, values)
    try:
        _spell(steps, only_reader)
    except NoSteps:
        return [foreign_node(layer)]
    return steps.finish()


def _spell(steps: Steps, only_reader: Layer | None) -> None:
    x, *ranges = steps.layer.args
    real = steps.dtype(x)
    need(steps.attrs["levels"] in _STORED and steps.attrs["auto_broadcast"] != "pdpd")
    need(real in ("float16", "bfloat16", "float32"))
    before, after = _grid(steps, *ranges[:2]), _grid(steps, *ranges[2:])
    unsigned, signed = _STORED[steps.attrs["levels"]]
    is_centred = (after.zero_level == -dtypes.integer_limits(signed)[0]).all()
    stored = signed if is_centred else unsigned
    args, attrs = _settings(steps, before, real, stored)
    if len(args) == 1 and stored != "uint8":
        attrs["output_dtype"] = stored
    converted = only_reader.outs[0] if only_reader and only_reader.kind == "Convert" else None
    if converted and steps.value(converted).dtype == stored and after.gives_integers_of(stored):
        steps.step("QuantizeLinear", x, *args, out=converted, **attrs)
        return
    integers = steps.between(steps.out, dtype=stored, values=None)
    steps.step("QuantizeLinear", x, *args, out=integers, **attrs)
    if after.gives_integers_of(stored):
        steps.step("Cast", integers, to=real)
    else:
        args, attrs = _settings(steps, after, real, stored)
        steps.step("DequantizeLinear", integers, *args, **attrs)


def _grid(steps: Steps, *bounds: str) -> _Grid:
    """Returns the grid of a range. Raises NoSteps unless 0 is on it, and it varies along one axis at most."""
    low, high = np.broadcast_arrays(*(steps.array(bound).astype(np.float64) for bound in bounds))
    shape, top = steps.shape(steps.layer.args[0]), steps.attrs["levels"] - 1
    axes = [axis - low.ndim + len(shape) for axis, size in enumerate(low.shape) if size != 1]
    need(low.size and low.ndim <= len(shape) and len(axes) <= 1 and all(shape[a] == low.size for a in axes))
    need(np.isfinite([low, high]).all() and (high > low).all())
    scale = (high - low) / top
    level = np.round(-low / scale)
    need((np.abs(level + low / scale) <= _SLACK).all() and level.min() >= 0 and level.max() <= top)
    sizes = (low.size,) if axes else ()
    return _Grid(np.reshape(scale, sizes), np.reshape(level, sizes), axes[0] if axes else None)


def _settings(steps: Steps, grid: _Grid, real: str, stored: str) -> tuple[list[str], dict[str, Any]]:
    """Returns the scale and any zero point as args, and the attributes."""
    zero_point = grid.zero_level + dtypes.integer_limits(stored)[0]
    args = [steps.constant(grid.scale, real)]
    if zero_point.any():
        args.append(steps.constant(zero_point, stored))
    return args, {} if grid.axis is None else {"axis": grid.axis}
