"""Adapters: a host side that translates a graph, and a worker side that alone imports the runtime."""

from conformance.targets.base import Job, Option, Target
from conformance.targets.registry import BUILT_IN, DEFAULT_TARGETS, parse_target

__all__ = ["BUILT_IN", "DEFAULT_TARGETS", "Job", "Option", "Target", "parse_target"]
