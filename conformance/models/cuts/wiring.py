"""Cuts a gather or select out of a model, with the nodes around it that an optimiser could match."""

import heapq
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from conformance.models.graph import ModelGraph, ModelNode, Role

# What it costs to go from a node to a producer, a consumer, or another consumer of one of its args.
_UP, _DOWN, _ASIDE = 2, 3, 5
_REACH = 12
_MOST_NODES = 16
_MOST_VALUES_OF_A_SETTING = 8  # nodes that only share so small a constant have nothing to do with each other


class Wiring:
    """Which node makes each value of a model, and which read it."""

    def __init__(self, graph: ModelGraph) -> None:
        self.graph = graph
        self.position = {node: position for position, node in enumerate(graph.nodes)}
        self.producer = {out: node for node in graph.nodes for out in node.outs}
        self.consumers: dict[str, list[ModelNode]] = defaultdict(list)
        for node in graph.nodes:
            for arg in dict.fromkeys(node.args):
                self.consumers[arg].append(node)
        self.outputs = set(graph.outputs)

    def cut_around(self, focus: ModelNode, among: Container[ModelNode] | None = None) -> "Cut":
        """Returns the focus with the nearest nodes that specs can express."""
        distances: dict[ModelNode, int] = {}
        waiting = [(0, self.position[focus])]
        while waiting and len(distances) < _MOST_NODES:
            distance, position = heapq.heappop(waiting)
            if (node := self.graph.nodes[position]) in distances:
                continue
            distances[node] = distance
            for cost, other in self._beside(node) if focus.op else ():
                fits = other.op and other.region == focus.region and self._is_used(other)
                if fits and distance + cost <= _REACH and (among is None or other in among):
                    heapq.heappush(waiting, (distance + cost, self.position[other]))
        return Cut(self, focus, distances)

    def _is_used(self, node: ModelNode) -> bool:
        return any(self.consumers[out] or out in self.outputs for out in node.outs)

    def _beside(self, node: ModelNode) -> Iterator[tuple[int, ModelNode]]:
        for arg in node.args:
            if arg in self.producer:
                yield _UP, self.producer[arg]
            value = self.graph.values[arg]
            if not (value.constant and value.values is not None and _is_setting(value.values.shape)):
                yield from ((_ASIDE, other) for other in self.consumers[arg])
        yield from ((_DOWN, other) for out in node.outs for other in self.consumers[out])


def _is_setting(shape: tuple[int, ...]) -> bool:
    return len(shape) < 2 and sum(shape) <= _MOST_VALUES_OF_A_SETTING


@dataclass(frozen=True, eq=False)
class Cut:
    """A gather or select, its `focus`, with some of the nodes around it."""

    wiring: Wiring
    focus: ModelNode
    distances: Mapping[ModelNode, int]  # of each node from the focus, the nearest first

    @cached_property
    def nodes(self) -> list[ModelNode]:
        return sorted(self.distances, key=self.wiring.position.__getitem__)

    @cached_property
    def inputs(self) -> list[str]:
        """The values that it reads and doesn't make."""
        made = {node.outs[0] for node in self.nodes}
        return list(dict.fromkeys(arg for node in self.nodes for arg in node.args if arg not in made))

    @cached_property
    def outputs(self) -> list[str]:
        """The values that it makes for the rest of the model."""
        outs = (node.outs[0] for node in self.nodes)
        return [out for out in outs if out in self.wiring.outputs or not self._stays_inside(out)]

    def _stays_inside(self, value: str) -> bool:
        consumers = self.wiring.consumers[value]
        return bool(consumers) and all(node in self.distances for node in consumers)

    def following(self, node: ModelNode) -> set[str]:
        """Returns the node's result, and the values that the cut makes from it."""
        reached = set(node.outs)
        for other in self.nodes:
            if reached.intersection(other.args):
                reached.update(other.outs)
        return reached

    def without(self, unwanted: ModelNode) -> "Cut":
        return self.wiring.cut_around(self.focus, self.distances.keys() - {unwanted})

    def alone(self) -> "Cut":
        return Cut(self.wiring, self.focus, {self.focus: 0})


def cuts_of(graph: ModelGraph) -> list[Cut]:
    """Returns the cut around each gather and select."""
    wiring = Wiring(graph)
    return [wiring.cut_around(node) for node in graph.nodes if node.role is Role.UNDER_TEST]
