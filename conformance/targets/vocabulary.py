"""What a runtime's makers call its ops, and what they say that it won't do."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from conformance.core.need import Need

_PORTABLE_IN_ONNX = {"broadcast": "Expand", "gather_elements": "GatherElements", "gather_nd": "GatherND"}


def onnx_name(op: str) -> str:
    """Returns a step's op without its dialect, and a portable op as ONNX has it."""
    dialect, _, name = op.rpartition(".")
    return _PORTABLE_IN_ONNX.get(name, name.title()) if dialect == "portable" else name


@dataclass(frozen=True)
class Limitation:
    """A failure by design. It covers those that have its need, or that break its rule."""

    key: str  # its id hashes this
    title: str
    link: str  # the runtime's own document that says so
    need: Need | None = None
    rule: str = ""
    options: tuple[str, ...] = ()  # it holds only if the failure needs one of these to be set


@dataclass(frozen=True)
class Vocabulary:
    names: Mapping[str, str] = field(default_factory=dict)  # where they differ from `onnx_name`
    primitives: Mapping[str, str] = field(default_factory=dict)  # for own names that lead to the same code
    same_in_passes: Mapping[str, str] = field(default_factory=dict)  # primitives that an optimiser equates
    frontend: str = ""  # what its makers call this way into the runtime
    caveat: str = ""  # a sentence that each of its bugs should carry
    limitations: tuple[Limitation, ...] = ()

    def name(self, op: str) -> str:
        """Returns the runtime's own name for a step's op."""
        return self.names.get(op) or self.names.get(onnx_name(op)) or onnx_name(op)

    def primitive(self, op: str) -> str:
        return self.primitives.get(self.name(op), self.name(op))
