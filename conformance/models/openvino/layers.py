"""The layers of an OpenVINO model in one list, with those of its bodies, and a key for each value."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import openvino as ov

from conformance.core.errors import UsageError

_SOURCE_LINE = re.compile(r"(Exception from|Check '.*' failed at) \S+:\d+:?")


@dataclass(frozen=True, eq=False)
class Layer:
    """One of OpenVINO's nodes. IR calls them layers, which keeps them apart from our `ModelNode`."""

    node: Any
    name: str
    kind: str
    args: tuple[str, ...]
    outs: tuple[str, ...]
    region: str


class Layers:
    """A model's layers, each after those that it reads. A clone of the model gets the same keys."""

    def __init__(self, model: Any) -> None:
        self.ordered: list[Layer] = []
        self.inputs: dict[str, Any] = {}  # the Parameters, by key
        self.outputs: list[str] = []
        self._taken: set[str] = set()
        for parameter in model.get_parameters():
            names, own = parameter.output(0).get_names(), parameter.get_friendly_name()
            self.inputs[self._new_key(own if own in names else min(names, default=own))] = parameter
        self._add(model, "", {})

    def _add(self, model: Any, region: str, passed: Mapping[int, str]) -> None:
        """Adds a model's layers. `passed` has the outer values that a body's Parameters stand for."""
        keys: dict[int, tuple[str, ...]] = {node: (key,) for node, key in passed.items()}
        inputs = {parameter.get_instance_id(): (key,) for key, parameter in self.inputs.items()}
        for node in model.get_ordered_ops():
            identity, kind = node.get_instance_id(), node.get_type_name()
            args = tuple(
                keys[arg.get_node().get_instance_id()][arg.get_index()] for arg in node.input_values()
            )
            if kind == "Result":
                self.outputs += args
                keys[identity] = args
            elif identity not in passed:
                name = node.get_friendly_name()
                name = f"{region}/{name.lstrip('/')}" if region else name
                for label, body, descriptions in _bodies(node, kind):
                    self._add(body, f"{name}/{label}", _invariants(body, descriptions, args))
                keys[identity] = inputs.get(identity) or tuple(
                    self._new_key(f"{name}:{slot}" if slot else name)
                    for slot in range(node.get_output_size())
                )
                self.ordered.append(Layer(node, name, kind, args, keys[identity], region))

    def _new_key(self, key: str) -> str:
        while key in self._taken:
            key += "'"
        self._taken.add(key)
        return key


def _bodies(node: Any, kind: str) -> Iterator[tuple[str, Any, Any]]:
    """Yields the label, the model and the input descriptions of each body."""
    if kind == "If":
        yield "then_body", node.get_then_body(), node.get_input_descriptions(0)
        yield "else_body", node.get_else_body(), node.get_input_descriptions(1)
    elif kind in ("Loop", "TensorIterator"):
        yield "body", node.get_function(), node.get_input_descriptions()


def _invariants(body: Any, descriptions: Any, args: tuple[str, ...]) -> dict[int, str]:
    """Returns the key of each outer value that reaches the body unchanged, by its Parameter's id."""
    parameters = body.get_parameters()
    return {
        parameters[each.body_parameter_index].get_instance_id(): args[each.input_index]
        for each in descriptions
        if each.get_type_info().name == "InvariantInputDescription"
    }


def load(path: Path) -> Any:
    """Returns OpenVINO's model of the IR. Its weights are mapped, and take memory only once read."""
    weights = path.with_suffix(".bin")
    try:
        return ov.Core().read_model(path, weights) if weights.is_file() else ov.Core().read_model(path)
    except RuntimeError as error:
        release = ov.get_version().partition("-")[0]
        raise UsageError(f"OpenVINO {release} can't read {path}: {cause_of(error)}") from None


def cause_of(error: Exception) -> str:
    """Returns OpenVINO's message on one line, without the places in its source that passed it on."""
    return " ".join(_SOURCE_LINE.sub("", str(error)).split()) or " ".join(str(error).split())
