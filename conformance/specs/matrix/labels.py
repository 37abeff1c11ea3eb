"""How a matrix's values are spelled in case ids."""

import functools
import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter

from conformance.ops import registry
from conformance.ops.spellings import Mode, parse_dtype
from conformance.specs.matrix.references import ID
from conformance.specs.yaml.nodes import Node

LONGEST = 64
_UNSAFE = re.compile(r"[^\w.+$-]+")


def case_id(stem: str, name: str, axes: Mapping[str, str]) -> str:
    row = ",".join(f"{axis}={axes[axis]}" for axis in sorted(axes))
    return f"{stem}/{name}[{row}]" if row else f"{stem}/{name}"


def without_spaces(text: str) -> str:
    return "-".join(text.split())


def label_of(node: Node, key: str) -> str:
    """Returns a value's text in a case id. `key` is where it is used, which tells that `f32` is a dtype."""
    value = respelled(node.plain(), key)
    label = _label(value)
    return label if len(label) <= LONGEST else _digest(value)


def respelled(value: Any, key: str) -> Any:
    """Returns plain data with our one spelling of each dtype, mode and op."""
    if isinstance(value, dict):
        return {name: respelled(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [respelled(item, key) for item in value]
    if isinstance(value, str):
        with suppress(ValueError):  # reported where the value is used
            return _spelling(value, key)
    return value


def _spelling(text: str, key: str) -> str:
    if key in ("dtype", "to"):
        return parse_dtype(text)
    if key == "mode":
        return _modes().validate_python(text) or text
    op = registry.find_op(text) if key == "op" else None
    return op.name if op else text


@functools.cache
def _modes() -> TypeAdapter[str | None]:
    return TypeAdapter(Mode)


def _label(value: Any) -> str:
    if isinstance(value, dict):
        return _label(value[ID]) if ID in value else _digest(value)
    if isinstance(value, list):
        items = (f"({_label(item)})" if isinstance(item, list) and item else _label(item) for item in value)
        return "x".join(items) or "()"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    return _UNSAFE.sub("_", str(value))


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]
