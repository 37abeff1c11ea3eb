"""Runs a list of calls on JAX."""

import functools
from collections.abc import Callable
from typing import Any

import jax
import jax.export
import jax.numpy as jnp
import jaxlib
import numpy as np

from conformance.targets.workers import calls
from conformance.targets.workers.runtime import NotReady, Runtime, Tensor
from conformance.targets.workers.stablehlo_gather import stablehlo_gather

jax.config.update("jax_enable_x64", True)
jax.config.update("jax_enable_compilation_cache", False)

VERSIONS = {"jax": jax.__version__, "jaxlib": jaxlib.__version__}
_NAMES = {"jax": jax, "jnp": jnp, "lax": jax.lax, "stablehlo_gather": stablehlo_gather}

Function = Callable[..., Any]


def function_of(program: dict[str, Any], buffers: list[bytearray]) -> Function:
    """A new function each time, so that JAX's caches can't take it for an earlier one."""
    constants = {name: tensor.to_numpy() for name, tensor in calls.constants_of(program, buffers).items()}
    names = [value["name"] for value in program["inputs"]]

    def function(*inputs: Any) -> Any:
        scope = {**_NAMES, **constants, **dict(zip(names, inputs, strict=True))}
        return calls.execute(program["statements"], scope)

    return function


def input_types(program: dict[str, Any]) -> list[Any]:
    scope = jax.export.SymbolicScope(tuple(program["constraints"]))

    def dimension(dim: int | str) -> Any:
        return jax.export.symbolic_shape(dim, scope=scope)[0] if isinstance(dim, str) else dim

    return [
        jax.ShapeDtypeStruct(tuple(map(dimension, value["shape"])), np.dtype(value["dtype"]))
        for value in program["inputs"]
    ]


class Jax(Runtime):
    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        platform = options["device"].lower()
        # On the CPU, no accelerator's plugin is woken.
        jax.config.update("jax_platforms", "cpu" if platform == "cpu" else None)
        try:
            self._device = jax.devices(platform)[0]
        except RuntimeError as error:
            raise NotReady(
                f"JAX has no {platform} device ({error}).\n"
                "Install JAX's plugin for it, such as jax[cuda12], or leave device= out."
            ) from error
        jax.config.update("jax_default_device", self._device)

    def describe(self) -> dict[str, Any]:
        settings = {
            "device": self._device.device_kind,
            "jit": self.options["jit"] == "true",
            "x64": jax.config.jax_enable_x64,
        }
        return {"runtime": "jax", "versions": VERSIONS, "settings": settings}

    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> Function:
        function = function_of(program, buffers)
        if self.options["jit"] == "false":
            return function
        types = input_types(program)
        if all(isinstance(dim, int) for kind in types for dim in kind.shape):
            return self._compile_static(function, types)
        return self._compile_symbolic(function, types)

    def run(self, compiled: Function, feeds: list[Tensor]) -> Tensor:
        arrays = [feed.to_numpy() for feed in feeds]
        with self.stage("run"):
            result = np.asarray(compiled(*map(jax.device_put, arrays)))
        return Tensor.from_numpy(result)

    def _state(self, shape: tuple[Any, ...]) -> None:
        self.stated_shape = [dim if isinstance(dim, int) else None for dim in shape]

    def _compile_static(self, function: Function, types: list[Any]) -> Function:
        with self.stage("trace"):
            traced = jax.jit(function).trace(*types)
        self._state(traced.out_info.shape)
        with self.stage("compile"):
            compiled: Function = traced.lower().compile()
        return compiled

    def _compile_symbolic(self, function: Function, types: list[Any]) -> Function:
        with self.stage("trace"):
            exported = jax.export.export(jax.jit(function))(*types)
        self._state(exported.out_avals[0].shape)

        @functools.lru_cache(maxsize=8)
        def compile_for(*actual: Any) -> Any:
            with self.stage("compile"):
                return jax.jit(exported.call).lower(*actual).compile()

        return lambda *xs: compile_for(*(jax.ShapeDtypeStruct(x.shape, x.dtype) for x in xs))(*xs)


RUNTIME = Jax
