"""What a target did with a program, before anyone judges it."""

from dataclasses import dataclass, field
from typing import Any

from conformance.core.tensor import Array


@dataclass(frozen=True, eq=False)
class Output:
    values: Array
    # The shape that the target stated before running. None, whole or for an axis, is unknown.
    stated_shape: tuple[int | None, ...] | None = None
    passes: tuple[str, ...] | None = None  # the optimiser passes that fired, if they were recorded


@dataclass(frozen=True)
class Refusal:
    """The runtime raised an error."""

    stage: str  # trace, convert, build, compile or run
    message: str
    unimplemented: bool = False
    stated_shape: tuple[int | None, ...] | None = None
    # What the runtime's package reads from the message:
    reason: str = ""  # the message without what the runtime wraps around it
    missing_ops: tuple[str, ...] = ()
    passes: tuple[str, ...] | None = None  # as in Output, up to the error


@dataclass(frozen=True)
class Crash:
    how: str  # `SIGSEGV`, `exit code 3`
    log: str = ""


@dataclass(frozen=True)
class Hang:
    seconds: float
    log: str = ""


@dataclass(frozen=True)
class HarnessFault:
    """Our own code failed, so the target is not to blame."""

    message: str


Observation = Output | Refusal | Crash | Hang | HarnessFault


@dataclass(frozen=True)
class TargetInfo:
    """What a started target says of itself."""

    runtime: str  # the key in `versions` of the package under test
    versions: dict[str, str]
    settings: dict[str, Any] = field(default_factory=dict)  # as in effect, not as asked for
    warnings: tuple[str, ...] = ()
