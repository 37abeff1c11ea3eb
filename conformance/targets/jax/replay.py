"""Runs a JAX program as it is at some point on its way to XLA's kernels. Worker side."""

import json
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

from conformance.targets.jax import pass_log


def interpreted(function: Callable[..., Any], inputs: Sequence[Any]) -> Any:
    """Returns what StableHLO's reference interpreter makes of the module that JAX traces."""
    jitted = jax.jit(function)
    kind = jax.eval_shape(jitted, *inputs)
    lowered = jax.jit(lambda: _as_integers(jitted(*inputs))).lower()
    with mlir.make_ir_context():
        [elements] = stablehlo.eval_module(ir.Module.parse(lowered.as_text()), [])
        integers = np.array(list(ir.DenseIntElementsAttr(elements))).astype(lowered.out_info.dtype)
    if jnp.issubdtype(kind.dtype, jnp.inexact):
        return integers.view(kind.dtype).reshape(kind.shape)
    return integers.astype(kind.dtype).reshape(kind.shape)


def _as_integers(array: Any) -> Any:
    """Returns an array in a form that can be read from an attribute of MLIR's without loss."""
    if jnp.iscomplexobj(array):
        array = jnp.stack([array.real, array.imag], -1)
    if jnp.issubdtype(array.dtype, jnp.floating):
        return lax.bitcast_convert_type(array, f"int{8 * array.dtype.itemsize}")
    return array.astype("int64")


def changes(function: Callable[..., Any], inputs: Sequence[Any]) -> Any:
    """Returns the bytes of a JSON list: for each change, the pass, and the HLO before and after it."""
    with tempfile.TemporaryDirectory() as folder:
        options = pass_log.dumping_to(folder) | {"xla_dump_large_constants": True}
        jax.jit(function, keep_unused=True).lower(*inputs).compile(options)
        return np.frombuffer(json.dumps(list(pass_log.changes_in(Path(folder)))).encode(), np.uint8)


def run_hlo(text: bytes, inputs: Sequence[Any], disabled: str) -> Any:
    """Returns the result of a module of HLO, compiled without some passes."""
    from jaxlib import _hlo, _jax, xla_client  # older releases lack these

    module = _jax.mlir.hlo_to_stablehlo(
        _hlo.hlo_module_from_text(text.decode()).as_serialized_hlo_module_proto()
    )
    options = xla_client.CompileOptions()
    options.env_option_overrides = [("xla_disable_hlo_passes", disabled)]
    [device] = jnp.zeros(()).devices()
    executable = device.client.compile_and_load(module, [device], options)
    [result] = executable.execute([jax.device_put(array) for array in inputs])
    return np.asarray(result)
