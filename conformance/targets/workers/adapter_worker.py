"""Runs an ONNX model through a third party's OnnxAdapter."""

import contextlib
import importlib
import importlib.machinery
import importlib.metadata
import importlib.util
import sys
import traceback
from typing import Any

import numpy as np

from conformance.targets.workers.runtime import NotReady, OurMistake, Runtime, Tensor

with contextlib.suppress(ImportError):
    import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16 and float8)


class Adapted(Runtime):
    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        self.adapter = self.make_adapter()

    def make_adapter(self) -> Any:
        adapter = getattr(_import(self.options["module"], self.options["folder"]), self.options["class"])
        try:
            return adapter()
        except (Exception, SystemExit) as error:
            raise NotReady(f"{adapter.__name__}() failed.\n{traceback.format_exc(-2).rstrip()}") from error

    def describe(self) -> dict[str, Any]:
        try:
            versions = {name: importlib.metadata.version(name) for name in self.adapter.requirements}
        except importlib.metadata.PackageNotFoundError as error:
            raise NotReady(
                f"{error.name} isn't installed. Try:\n  {sys.executable} -m pip install {error.name}"
            ) from error
        versions = versions or {self.options["module"]: "unknown"}
        return {"runtime": next(iter(versions)), "versions": versions}

    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> tuple[Any, list[str]]:
        return self._call("compile", self.adapter.load, bytes(buffers[0])), program["inputs"]

    def run(self, compiled: tuple[Any, list[str]], feeds: list[Tensor]) -> Tensor:
        loaded, names = compiled
        inputs = {name: feed.to_numpy() for name, feed in zip(names, feeds, strict=True)}
        result = self._call("run", self.adapter.run, loaded, inputs)
        # NumPy would make an array of a list of outputs too, and the runtime would be blamed for its shape.
        if not hasattr(result, "__array__"):
            raise TypeError(f"the adapter's run must return one array, not a {type(result).__name__}")
        return Tensor.from_numpy(np.asarray(result))

    def _call(self, stage: str, method: Any, *args: Any) -> Any:
        with self.stage(stage):
            try:
                return method(*args)
            except (ImportError, NameError) as error:
                raise OurMistake(f"the adapter is broken: {error}") from error


def _import(module: str, folder: str) -> Any:
    """Where this environment lacks the adapter, takes it, and nothing else, from the host's folder."""
    top = module.partition(".")[0]
    if importlib.util.find_spec(top) is None:
        spec = importlib.machinery.PathFinder.find_spec(top, [folder])
        if spec is not None:
            sys.modules[top] = importlib.util.module_from_spec(spec)
            if spec.loader is not None:
                spec.loader.exec_module(sys.modules[top])
    return importlib.import_module(module)


RUNTIME = Adapted
