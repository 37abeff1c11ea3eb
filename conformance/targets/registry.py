"""Turns `NAME:key=value,key=value` into a target."""

import difflib
import importlib
import inspect
from collections.abc import Collection

from conformance.core.errors import SetupError, UsageError
from conformance.targets.adapter import OnnxAdapter
from conformance.targets.base import Option, Target
from conformance.targets.extra_targets import Iree, Jax2Onnx
from conformance.targets.jax_targets import Jax
from conformance.targets.onnx_targets import OnnxReference, OnnxRuntime
from conformance.targets.openvino_targets import OpenVino, OpenVinoJax, OpenVinoOnnx
from conformance.targets.third_party import OnnxBackend, target_of

BUILT_IN: dict[str, type[Target]] = {
    "jax": Jax,
    "onnxruntime": OnnxRuntime,
    "openvino": OpenVino,
    "openvino-onnx": OpenVinoOnnx,
    "openvino-jax": OpenVinoJax,
    "onnx-reference": OnnxReference,
}
# These need an optional extra, or a module of the user's.
_NEEDING_MORE: dict[str, type[Target]] = {"jax2onnx": Jax2Onnx, "iree": Iree, "onnx-backend": OnnxBackend}
ENTRY_POINT_GROUP = "conformance.targets"
DEFAULT_TARGETS = ("jax", "onnxruntime", "openvino", "openvino-onnx", "openvino-jax")

_OPTIONS_OF_EVERY_TARGET = {"python": Option(""), "version": Option("latest")}


def parse_target(text: str) -> Target:
    name, colon, settings = text.partition(":")
    adapter = _find_adapter(name, settings)
    known = adapter.known_options | _OPTIONS_OF_EVERY_TARGET
    options: dict[str, str] = {}
    for setting in settings.split(",") if colon else ():
        key, _, value = setting.partition("=")
        if key not in known:
            raise UsageError(f"{text}: {name} has no option {key!r}. {_suggest(key, known)}")
        if key in options:
            raise UsageError(f"{text}: {key} is given twice.")
        if not value:
            raise UsageError(f"{text}: {key} needs a value, as in {key}={known[key].default or 'PATH'}.")
        if choices := known[key].choices:
            if value.lower() not in choices:
                raise UsageError(f"{text}: {key} can't be {value!r}. {_suggest(value, choices)}")
            value = value.lower()
        options[key] = value
    return adapter(text, name, options)


def misspelled_target(name: str) -> str | None:
    """The target that was meant. A name like none of ours may be an adapter that another machine has."""
    ours = BUILT_IN | _NEEDING_MORE
    if name in ours or "." in name:
        return None
    from importlib.metadata import entry_points  # slow to import

    if name in entry_points(group=ENTRY_POINT_GROUP).names:
        return None
    return next(iter(difflib.get_close_matches(name.lower(), list(ours), n=1, cutoff=0.85)), None)


def _find_adapter(name: str, settings: str) -> type[Target]:
    ours = BUILT_IN | _NEEDING_MORE
    if name in ours:
        return ours[name]
    from importlib.metadata import entry_points  # slow to import

    installed = entry_points(group=ENTRY_POINT_GROUP)
    paths = sorted({(point.module, point.attr or "") for point in installed.select(name=name)})
    if len(paths) > 1:
        choices = ", ".join(map(".".join, paths))
        raise UsageError(f"Several packages call their target {name!r}. Choose by import path: {choices}.")
    if paths:
        try:
            return _import_adapter(*paths[0])
        except UsageError as error:
            raise SetupError(
                f"{name}: {error}\nRepair or reinstall the package that registers it."
            ) from error
    module, _, attribute = name.rpartition(".")
    if not module or not all(part.isidentifier() for part in name.split(".")):
        hint = f" An adapter's path has a dot: {name}.{settings}." if settings.isidentifier() else ""
        choices = _suggest(name, [*ours, *sorted(installed.names)])
        raise UsageError(f"There is no target {name!r}. {choices}{hint}")
    return _import_adapter(module, attribute)


def _import_adapter(module: str, attribute: str) -> type[Target]:
    path = f"{module}.{attribute}"
    try:
        adapter = getattr(importlib.import_module(module), attribute)
    except (Exception, SystemExit) as error:  # a script that exits with 0 must not pass a check
        absent = isinstance(error, ModuleNotFoundError) and error.name == module.partition(".")[0]
        hint = " Install it, or put its folder on PYTHONPATH." if absent else ""
        raise UsageError(
            f"Can't import the target {path!r}: {type(error).__name__}: {error}.{hint}"
        ) from error
    if not (isinstance(adapter, type) and issubclass(adapter, Target | OnnxAdapter)):
        raise UsageError(f"{path} is not a subclass of conformance.OnnxAdapter.")
    if inspect.isabstract(adapter):
        missing = " and ".join(f"a {method} method" for method in sorted(adapter.__abstractmethods__))
        raise UsageError(f"{path} is not a whole adapter. Subclass it with {missing}.")
    return target_of(adapter) if issubclass(adapter, OnnxAdapter) else adapter


def _suggest(typed: str, choices: Collection[str]) -> str:
    longer = [choice for choice in choices if typed and choice.startswith(typed.lower())]
    near = longer or difflib.get_close_matches(typed.lower(), list(choices), n=1)
    return (f"Did you mean {near[0]}? " if near else "") + f"Choose from: {', '.join(choices)}."
