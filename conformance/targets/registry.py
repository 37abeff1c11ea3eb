"""Turns `NAME:key=value,key=value` into a target."""

import difflib
import importlib
import inspect
from collections.abc import Collection

from conformance.core.errors import UsageError
from conformance.targets.base import Option, Target
from conformance.targets.jax_targets import Jax
from conformance.targets.onnx_targets import OnnxReference, OnnxRuntime
from conformance.targets.openvino_targets import OpenVino, OpenVinoJax, OpenVinoOnnx

BUILT_IN: dict[str, type[Target]] = {
    "jax": Jax,
    "onnxruntime": OnnxRuntime,
    "openvino": OpenVino,
    "openvino-onnx": OpenVinoOnnx,
    "openvino-jax": OpenVinoJax,
    "onnx-reference": OnnxReference,
}
DEFAULT_TARGETS = ("jax", "onnxruntime", "openvino", "openvino-onnx", "openvino-jax")

_OPTIONS_OF_EVERY_TARGET = {"python": Option("")}


def parse_target(text: str) -> Target:
    name, colon, settings = text.partition(":")
    adapter = _find_adapter(name)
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


def _find_adapter(name: str) -> type[Target]:
    if name in BUILT_IN:
        return BUILT_IN[name]
    module, _, attribute = name.rpartition(".")
    if not module or not all(part.isidentifier() for part in name.split(".")):
        raise UsageError(f"There is no target {name!r}. {_suggest(name, BUILT_IN)}")
    try:
        adapter = getattr(importlib.import_module(module), attribute)
    except (ImportError, AttributeError) as error:
        raise UsageError(f"Can't import the target {name!r}: {error}. {_suggest(name, BUILT_IN)}") from error
    if not (isinstance(adapter, type) and issubclass(adapter, Target)) or inspect.isabstract(adapter):
        raise UsageError(f"{name} is not a subclass of conformance.targets.Target with a translate method.")
    return adapter


def _suggest(typed: str, choices: Collection[str]) -> str:
    near = difflib.get_close_matches(typed.lower(), list(choices), n=1)
    return (f"Did you mean {near[0]}? " if near else "") + f"Choose from: {', '.join(choices)}."
