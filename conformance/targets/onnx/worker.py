"""The worker side of ONNX's reference evaluator, of modules with its backend API, and of adapters."""

import contextlib
import importlib
import importlib.machinery
import importlib.metadata
import importlib.util
import sys
import traceback
from typing import Any

from conformance.targets.workers.runtime import NotReady, Refused, Runtime, versions_of

with contextlib.suppress(ImportError):
    import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16 and float8)


class OnnxReference(Runtime):
    def describe(self) -> dict[str, Any]:
        return {"runtime": "onnx", "versions": versions_of("onnx")}


class _ThirdParty(Runtime):
    def explain(self, stage: str, error: Exception) -> Exception:
        if isinstance(error, ImportError | NameError):
            return RuntimeError(f"the adapter is broken: {error}")
        return Refused(stage, f"{type(error).__name__}: {error}")


class OnnxBackend(_ThirdParty):
    def set_up(self, source: str) -> None:
        name, device = self.options["module"], self.options["device"]
        try:
            super().set_up(source)
        except ImportError as error:
            raise NotReady(
                f"{sys.executable} can't import {name}: {error}.\n"
                "Install it there, put its folder on PYTHONPATH, or name its interpreter with python=."
            ) from error
        backend = self.names["backend"]
        if not callable(getattr(backend, "prepare", None)):
            raise NotReady(f"{name} has no function prepare.\nName the module that has ONNX's backend API.")
        if hasattr(backend, "supports_device") and not backend.supports_device(device):
            raise NotReady(f"{name} doesn't support the device {device}.\nName another with device=.")

    def describe(self) -> dict[str, Any]:
        top = self.options["module"].partition(".")[0]
        version = getattr(sys.modules[top], "__version__", None)
        if version is None:
            owners = importlib.metadata.packages_distributions().get(top)
            version = importlib.metadata.version(owners[0]) if owners else "unknown"
        return {
            "runtime": top,
            "versions": {top: str(version), **versions_of("onnx")},
            "settings": {"module": self.options["module"], "device": self.options["device"]},
        }


class Adapted(_ThirdParty):
    def set_up(self, source: str) -> None:
        _import(self.options["module"], self.options["folder"])
        try:
            super().set_up(source)
        except (Exception, SystemExit) as error:
            raise NotReady(
                f"{self.options['class']}() failed.\n{traceback.format_exc(-2).rstrip()}"
            ) from error

    def describe(self) -> dict[str, Any]:
        try:
            versions = {name: importlib.metadata.version(name) for name in self.names["adapter"].requirements}
        except importlib.metadata.PackageNotFoundError as error:
            raise NotReady(
                f"{error.name} isn't installed. Try:\n  {sys.executable} -m pip install {error.name}"
            ) from error
        versions = versions or {self.options["module"]: "unknown"}
        return {"runtime": next(iter(versions)), "versions": versions}


def _import(module: str, folder: str) -> None:
    """Imports the adapter. If this environment lacks it, takes it alone from the host's folder."""
    top = module.partition(".")[0]
    if importlib.util.find_spec(top) is None:
        spec = importlib.machinery.PathFinder.find_spec(top, [folder])
        if spec is not None:
            sys.modules[top] = importlib.util.module_from_spec(spec)
            if spec.loader is not None:
                spec.loader.exec_module(sys.modules[top])
    importlib.import_module(module)
