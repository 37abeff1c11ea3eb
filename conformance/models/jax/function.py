"""A JAX function that the user names as `module:function`.

This changes `sys.path` and JAX's settings, so it is for a child process. Importing it imports JAX.
"""

import functools
import importlib
import sys
import traceback
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import jax

from conformance.core import dtypes
from conformance.core.errors import UsageError
from conformance.core.tensor import Array
from conformance.models.dynamic_sizes import DynamicSizes
from conformance.models.graph import Depth, ModelGraph
from conformance.models.jax.reader import Trace, run_traced, trace_of
from conformance.models.jax.trials import with_dynamic_axes

_WIDE = ("int64", "uint64", "float64", "complex128")


class NamedFunction:
    def __init__(
        self,
        reference: str,
        inputs: Sequence[tuple[str, Sequence[int | str]]],
        sizes: Mapping[str, int],
        depth: Depth,
    ) -> None:
        self._reference, self._depth = reference, depth
        self._dynamic = dynamic = DynamicSizes(sizes)
        self._inputs = [
            (dtypes.to_numpy(dtype), [(d, d) if isinstance(d, int) else dynamic.pair(d) for d in shape])
            for dtype, shape in inputs
        ]
        dynamic.check_chosen()
        self._function = _function(reference)
        if any(dtype in _WIDE for dtype, _ in inputs):
            jax.config.update("jax_enable_x64", True)

    def graph(self) -> ModelGraph:
        """Returns the function's graph, traced in both trials to find its dynamic axes."""
        first = self._trial(0).graph
        if not self._dynamic.named:
            return first
        try:
            second = self._trial(1).graph
        except UsageError:
            second = None
        return with_dynamic_axes(first, second, self._dynamic)

    def run(self, feed: Mapping[str, Array], wanted: Collection[str]) -> dict[str, Array]:
        return run_traced(self._trial(0), self._trace, feed, wanted)

    def _trace(self, args: list[Any]) -> Trace:
        return trace_of(self._function, args, self._reference.rpartition(":")[2], self._depth)

    def _trial(self, trial: int) -> Trace:
        args = [jax.ShapeDtypeStruct([dim[trial] for dim in shape], dtype) for dtype, shape in self._inputs]
        try:
            return self._trace(args)
        except (Exception, SystemExit) as error:
            chosen = ", ".join(f"{name}={pair[trial]}" for name, pair in self._dynamic.named.items())
            at = f" at {chosen} (--size sets these)" if chosen else ""
            given = f"with the {len(args)} inputs given by --input{at}"
            raise UsageError(f"can't trace {self._reference} {given}: {_error_text(error)}") from None


def _function(reference: str) -> Callable[..., Any]:
    module, _, name = reference.rpartition(":")
    is_file = module.endswith(".py")
    if is_file and not Path(module).is_file():
        raise UsageError(f"can't import {module}: there is no such file")
    sys.path.insert(0, str(Path.cwd()))
    if is_file:
        sys.path.insert(0, str(Path(module).resolve().parent))
    try:
        loaded = importlib.import_module(Path(module).stem if is_file else module)
    except (Exception, SystemExit) as error:
        raise UsageError(f"can't import {module}: {_error_text(error)}") from None
    try:
        function: object = functools.reduce(getattr, name.split("."), loaded)
    except AttributeError:
        raise UsageError(f"{getattr(loaded, '__file__', module)} has no {name}") from None
    if not callable(function):
        raise UsageError(f"{reference} is a {type(function).__name__}, not a function")
    return function


def _error_text(error: BaseException) -> str:
    """Returns the error's type and message, and the last line of the user's code that led to it."""
    ours = (
        str(Path(jax.__file__).parent),
        str(Path(__file__).parent),
        str(Path(importlib.__file__).parent),
        "<",
    )
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)
    ]
    place = f" (at {frames[-1].filename}:{frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"
