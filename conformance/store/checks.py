"""check.json: what `conformance check` found out about a model. docs/check.md describes it."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from conformance.store.records import FORMAT, Presence

CHECK, MODEL_PAGE = "check.json", "model.html"


class Status(StrEnum):
    """The worst comes first."""

    UNSAFE = "unsafe"
    CONDITIONAL = "conditional"
    UNTESTED = "untested"
    SAFE = "safe"


@dataclass(frozen=True)
class NodeRecord:
    """One node of a model on one target."""

    node: str  # the model's own name for it
    op: str  # and for its op
    target: str  # as typed
    status: Status
    bug: str | None = None  # an id in bugs.json
    reason: str = ""  # what goes wrong and on which values, or why it couldn't be tried
    place: str = ""  # file and line, where the model has them
    title: str = ""  # its bug's
    releases: dict[str, Presence] = field(default_factory=dict)  # its bug's
    workaround: str | None = None  # one that was run on this node, and cured it
    nodes_needed: list[str] = field(default_factory=list)  # the nodes without which it doesn't go wrong
    neighbours: int = 0  # how many other nodes were tried with it
    left_out: list[str] = field(default_factory=list)  # of a safe node: neighbours that no trial could hold
    cases: list[str] = field(default_factory=list)  # the one that shows its bug, or else all its trials


@dataclass(frozen=True, kw_only=True)
class CheckFile:
    format: int = FORMAT
    model: str
    nodes: list[NodeRecord]
    unchecked: dict[str, int] = field(
        default_factory=dict
    )  # the count of each indexing op that we don't model
    warnings: list[str] = field(default_factory=list)

    def has(self, status: Status) -> bool:
        return any(each.status is status for each in self.nodes)

    def counts(self, target: str) -> dict[Status, int]:
        """Returns how many nodes have each status that any has, the worst first."""
        found = Counter(each.status for each in self.nodes if each.target == target)
        return {status: found[status] for status in Status if found[status]}

    def groups(self) -> list[list[NodeRecord]]:
        """Returns the nodes that aren't safe, those together of which there is the same to say."""
        found: dict[object, list[NodeRecord]] = {}
        for each in sorted(self.nodes, key=lambda each: list(Status).index(each.status)):
            if each.status is not Status.SAFE:
                key = each.status, each.target, each.bug or each.reason, each.workaround
                found.setdefault(key, []).append(each)
        return list(found.values())
