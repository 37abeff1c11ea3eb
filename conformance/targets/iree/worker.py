"""The worker side of IREE."""

import importlib.metadata
from typing import Any

from conformance.targets.workers.runtime import Runtime, require_extra, versions_of

_PACKAGES = ("iree-base-compiler", "iree-base-runtime")


class Iree(Runtime):
    def set_up(self, source: str) -> None:
        require_extra("iree", "iree.compiler", "iree.runtime")
        super().set_up(source)

    def describe(self) -> dict[str, Any]:
        versions = {name: importlib.metadata.version(name) for name in _PACKAGES}
        return {
            "runtime": _PACKAGES[0],
            "versions": {**versions, **versions_of("jax", "jaxlib")},
            "settings": {"backend": "llvm-cpu", "cpu": "host", "driver": "local-sync", "demotion": False},
        }
