"""JAX and StableHLO models, read and run in a child process, since JAX starts threads and keeps settings."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from conformance.core.errors import SetupError
from conformance.core.tensor import Array
from conformance.models.child_process import ChildDied, in_child_process
from conformance.models.graph import Depth, Model, ModelGraph, RunFailed
from conformance.models.jax.graph import TARGETS

InputType = tuple[str, Sequence[int | str]]


class _Opened(Protocol):
    def graph(self) -> ModelGraph: ...

    def run(self, feed: Mapping[str, Array], wanted: Collection[str]) -> dict[str, Array]: ...


def read_function(source: str, inputs: Sequence[InputType], sizes: Mapping[str, int], depth: Depth) -> Model:
    """Reads `module:function`, whose args have the types `inputs`."""
    return _model(source, partial(_open_function, source, list(inputs), dict(sizes), depth))


def read_module(path: Path, depth: Depth) -> Model:
    """Reads a StableHLO module's text."""
    return _model(str(path), partial(_open_module, path, depth))


def _model(source: str, open_model: Callable[[], _Opened]) -> Model:
    try:
        return Model(in_child_process(_graph, open_model), TARGETS, partial(_run, open_model))
    except ChildDied as death:
        raise SetupError(f"the process that read {source} {death}") from None


def _run(
    open_model: Callable[[], _Opened], feed: Mapping[str, Array], wanted: Collection[str]
) -> dict[str, Array]:
    try:
        return in_child_process(_values, open_model, dict(feed), set(wanted))
    except ChildDied as death:
        raise RunFailed(f"JAX {death}") from None


def _graph(open_model: Callable[[], _Opened]) -> ModelGraph:
    try:
        opened = open_model()
    except ImportError as error:
        raise SetupError(f"this import needs JAX ({error}). Install it: pip install jax") from None
    return opened.graph()


def _values(open_model: Callable[[], _Opened], feed: dict[str, Array], wanted: set[str]) -> dict[str, Array]:
    return open_model().run(feed, wanted)


def _open_function(source: str, inputs: list[InputType], sizes: dict[str, int], depth: Depth) -> _Opened:
    from conformance.models.jax.function import NamedFunction

    return NamedFunction(source, inputs, sizes, depth)


def _open_module(path: Path, depth: Depth) -> _Opened:
    from conformance.models.stablehlo.file import ModuleFile

    return ModuleFile(path, depth)
