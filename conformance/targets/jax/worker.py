"""The worker side of JAX, and of the writer of StableHLO modules."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

from conformance.targets.jax import pass_log
from conformance.targets.workers.runtime import (
    CompiledJob,
    NotReady,
    Refused,
    Runtime,
    WireTensor,
    versions_of,
)

_QUICK_TO_INTERPRET = 4096  # elements


class Jax(Runtime):
    def set_up(self, source: str) -> None:
        platform = self.options["device"].lower()
        try:
            super().set_up(source)
            self._device = jax.devices(platform)[0]
        except RuntimeError as error:
            raise NotReady(
                f"JAX has no {platform} device ({error}).\n"
                "Install JAX's plugin for it, such as jax[cuda12], or leave device= out."
            ) from error

    def describe(self) -> dict[str, Any]:
        settings = {
            "device": self._device.device_kind,
            "jit": self.options["jit"] == "true",
            "x64": jax.config.jax_enable_x64,
        }
        if self.options["shards"] != "1":
            settings["shards"] = jax.device_count()
        return {"runtime": "jax", "versions": versions_of("jax", "jaxlib"), "settings": settings}

    @contextmanager
    def recording(self, names: dict[str, Any], fired: set[str]) -> Iterator[None]:
        with pass_log.recording(fired):
            yield


class ModuleWriter(Jax):
    def run(self, job: CompiledJob, feeds: list[WireTensor]) -> WireTensor:
        *inputs, answer = (feed.to_numpy() for feed in feeds)
        with self.stage("trace"):
            lowered = jax.jit(_self_check(job.names["function"], inputs, answer)).lower()
            # StableHLO prints a dynamic_slice of a scalar with a comma that its own parser refuses.
            text = lowered.as_text().replace(", , sizes", ", sizes")
        small = sum(feed.array.size for feed in feeds) <= _QUICK_TO_INTERPRET
        # If JAX has lowered its own op wrongly, the module would accuse a compiler that is right.
        if job.names["lowered_by_jax"] and not (small and _interpreted(text)):
            with self.stage("run"):
                if not lowered.compile()():
                    raise Refused("run", "its own StableHLO for this program gives a wrong answer")
        return WireTensor.from_numpy(np.frombuffer(text.encode(), np.uint8))


def _self_check(function: Callable[..., Any], inputs: list[Any], answer: Any) -> Callable[[], Any]:
    """Returns the module's entry point. Each `jit` inside becomes a function of that name."""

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
    """Compares bits, except that any NaN equals any NaN."""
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
