"""Answers a job, whose last feed is the right result, with a StableHLO module that checks itself."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

from conformance.targets.workers.jax_worker import Function, Jax, function_of
from conformance.targets.workers.runtime import Refused, Tensor

_QUICK_TO_INTERPRET = 4096  # elements


class ModuleWriter(Jax):
    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> Any:
        return program, buffers

    def run(self, compiled: Any, feeds: list[Tensor]) -> Tensor:
        *inputs, answer = (feed.to_numpy() for feed in feeds)
        with self.stage("trace"):
            lowered = jax.jit(_self_check(function_of(*compiled), inputs, answer)).lower()
            text = lowered.as_text()
        small = sum(feed.array.size for feed in feeds) <= _QUICK_TO_INTERPRET
        # If JAX has lowered its own op wrongly, the module would accuse a compiler that is right.
        if compiled[0]["lowered_by_jax"] and not (small and _interpreted(text)):
            with self.stage("run"):
                if not lowered.compile()():
                    raise Refused("run", "its own StableHLO for this program gives a wrong answer")
        return Tensor.from_numpy(np.frombuffer(text.encode(), np.uint8))


def _self_check(function: Function, inputs: list[Any], answer: Any) -> Function:
    """Each `jit` inside becomes a function of that name in the module."""

    def program(*args: Any) -> Any:
        return function(*args)

    def same(actual: Any, expected: Any) -> Any:
        if jnp.iscomplexobj(expected):
            return _same_real(actual.real, expected.real) & _same_real(actual.imag, expected.imag)
        return _same_real(actual, expected)

    def check() -> Any:
        # The barriers keep a compiler from folding the program away, or into the comparison.
        actual = jax.jit(program)(*map(lax.optimization_barrier, inputs))
        if (actual.dtype, actual.shape) != (answer.dtype, answer.shape):
            raise Refused("trace", f"it gives the result the wrong type, {actual.dtype}{list(actual.shape)}")
        return jax.jit(same)(lax.optimization_barrier(actual), answer)

    return check


def _same_real(actual: Any, expected: Any) -> Any:
    """Equal bits, except that any NaN equals any NaN."""
    if not jnp.issubdtype(expected.dtype, jnp.floating):
        return jnp.all(actual == expected)
    bits = f"uint{8 * expected.dtype.itemsize}"
    equal = lax.bitcast_convert_type(actual, bits) == lax.bitcast_convert_type(expected, bits)
    return jnp.all(equal | ((actual != actual) & (expected != expected)))


def _interpreted(text: str) -> bool:
    with mlir.make_ir_context():
        try:
            (result,) = stablehlo.eval_module(ir.Module.parse(text), [])
        except ValueError:
            return False
        return bool(ir.DenseIntElementsAttr(result)[0])


RUNTIME = ModuleWriter
