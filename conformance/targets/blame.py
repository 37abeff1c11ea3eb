"""Which part of a runtime is at fault. Each runtime's package finds that out by experiments of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from conformance.core.graph import Graph
from conformance.core.observation import Observation
from conformance.targets.source import Job


class Layer(StrEnum):
    PASS = "pass"
    KERNEL = "kernel"
    FRONTEND = "frontend"
    TRACING = "tracing"


@dataclass(frozen=True)
class Switch:
    """A way to turn one pass off."""

    how: str  # tells a user what to do, in the runtime's own API
    apply: Callable[[Job], Job]


@dataclass(frozen=True)
class Blame:
    layer: Layer
    evidence: str  # a sentence: the experiment and its outcome
    guilty_pass: str | None = None  # by the runtime's own name for it
    switch: Switch | None = None  # it has been seen to cure the program


class Bench(Protocol):
    """A failing program, ready to be run in other ways."""

    @property
    def graph(self) -> Graph: ...

    def observe(self, job: Job, target: str | None = None) -> Observation:
        """Runs a job on the program's feeds, on its own target or on another, as a user would type it."""

    def is_right(self, observation: Observation) -> bool:
        """Returns whether the oracle accepts what a target did. For an invalid program, that is a refusal."""
