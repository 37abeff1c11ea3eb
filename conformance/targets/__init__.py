"""The targets, in a package for each runtime.

A package's `__init__` and translation run in the main process, and never import the runtime. They turn a
graph into Python source, which a worker runs with the help of the package's `worker.py`.
"""

from conformance.targets.base import Option, Target
from conformance.targets.registry import BUILT_IN, DEFAULT_TARGETS, parse_target
from conformance.targets.source import Job

__all__ = ["BUILT_IN", "DEFAULT_TARGETS", "Job", "Option", "Target", "parse_target"]
