"""Every op, by name. An op needs no entry here: its file in a subpackage of `ops` is enough."""

import importlib
import pkgutil
from collections.abc import Iterator
from typing import Any

import conformance.ops
from conformance.ops.base import Op
from conformance.ops.movement import Movement

_WITHOUT_OPS = ("kinds", "lowering")

FAMILY: dict[str, Movement[Any]] = {}  # the gathers and selects, by subpackage and then by name
OPS: dict[str, Op[Any]] = {}  # those, and then the neighbours


def discover() -> None:
    """Fills FAMILY and OPS with one instance of each op that the subpackages define."""
    found = [(package, op()) for package, op in _op_classes()]
    by_place = sorted(found, key=lambda pair: (pair[0], pair[1].name))
    FAMILY.clear()
    FAMILY.update({op.name: op for _, op in by_place if isinstance(op, Movement)})
    OPS.clear()
    OPS.update(FAMILY | {op.name: op for _, op in found if not isinstance(op, Movement)})
    if len(OPS) < len(found):
        raise TypeError("two ops have the same name")


def _op_classes() -> Iterator[tuple[str, type[Op[Any]]]]:
    for package in pkgutil.iter_modules(conformance.ops.__path__):
        if not package.ispkg or package.name in _WITHOUT_OPS:
            continue
        parent = importlib.import_module(f"conformance.ops.{package.name}")
        for file in pkgutil.iter_modules(parent.__path__, f"{parent.__name__}."):
            for item in vars(importlib.import_module(file.name)).values():
                is_op = isinstance(item, type) and issubclass(item, Op) and "name" in vars(item)
                if is_op and item.__module__ == file.name:
                    yield package.name, item


def find_op(name: str) -> Op[Any] | None:
    """Returns the op with this name or alias."""
    # A bare `Gather` could mean ONNX's or OpenVINO's, so only qualified names ignore letter case.
    wanted = name.lower() if "." in name else name
    return OPS.get(name) or next(
        (op for op in OPS.values() if wanted in map(str.lower, (op.name, *op.aliases))), None
    )


def plain_op(kernel: str, dialect: str) -> Movement[Any] | None:
    """Returns the dialect's usual spelling of a portable gather or select, if it has one."""
    plain = (op for op in FAMILY.values() if op.is_plain)
    return next((op for op in plain if (op.kernel, op.dialect) == (kernel, dialect)), None)


discover()
