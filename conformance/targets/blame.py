"""Which part of a runtime is at fault. Each runtime's package finds that out by experiments of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from conformance.core.graph import Graph
from conformance.core.observation import Crash, Observation, Output, Refusal
from conformance.core.tensor import content_of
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


def fails(bench: Bench, observation: Observation) -> bool:
    """Returns whether the runtime did wrong. A hang is too dear to repeat, so it doesn't count."""
    return isinstance(observation, Output | Refusal | Crash) and not bench.is_right(observation)


def is_invalid(bench: Bench) -> bool:
    """Returns whether the program must be refused."""
    return bench.is_right(Refusal("compile", ""))


def are_alike(first: Observation, second: Observation) -> bool:
    """Returns whether two failures show in one way. Values may differ, as stray ones do from run to run."""
    if isinstance(first, Output) and isinstance(second, Output):
        return (first.values.dtype, first.values.shape) == (second.values.dtype, second.values.shape)
    if isinstance(first, Refusal) and isinstance(second, Refusal):
        return first.reason == second.reason
    return isinstance(first, Crash) and isinstance(second, Crash)


def is_same_answer(first: Observation, second: Observation) -> bool:
    if not (isinstance(first, Output) and isinstance(second, Output) and are_alike(first, second)):
        return False
    return content_of(first.values) == content_of(second.values)


def is_cure(bench: Bench, job: Job, switch: Switch) -> bool:
    """Returns whether the failure comes and goes with the switch, twice over, and so not by luck."""
    return all(
        bench.is_right(bench.observe(switch.apply(job))) and fails(bench, bench.observe(job))
        for _ in range(2)
    )


def fired_passes(observation: Observation) -> set[str]:
    """Returns the passes that were recorded. A crash leaves no record."""
    return set(observation.passes or ()) if isinstance(observation, Output | Refusal) else set()


def listed(names: Sequence[str]) -> str:
    """Returns names as `a, b or c`."""
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
