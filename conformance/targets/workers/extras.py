"""Says which optional extra is missing."""

import importlib.util
import sys

from conformance.targets.workers.runtime import NotReady


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if importlib.util.find_spec(module.partition(".")[0]) is None or not importlib.util.find_spec(module):
            raise NotReady(
                f"{module} isn't installed. It is an optional extra. In a clone of this project, run:\n"
                f'  {sys.executable} -m pip install ".[{extra}]"\n'
                f"Or let it have an environment of its own: --target {extra}:version=latest"
            )
