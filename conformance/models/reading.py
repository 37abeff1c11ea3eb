"""Tells what kind of model a user has named, and hands it to that kind's reader."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from conformance.core.errors import UsageError
from conformance.core.tensor import Array, format_index
from conformance.models.graph import Depth, Model
from conformance.ops.spellings import parse_dtype

_FUNCTION = re.compile(r"(.+\.py|[^\W\d][\w.]*):[^\W\d][\w.]*")
_INPUT = re.compile(r"\s*([\w.]+)\s*(?:\[(.*)\])?\s*")
_MLIR = re.compile(rb'^\s*("?(builtin\.)?module\b|"?func\.func\b|#\w+ = )', re.MULTILINE)
_IR = re.compile(rb"\A\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<net[\s>]", re.DOTALL)
_HEAD_BYTES = 1 << 16
_EXPECTED = "an ONNX model, OpenVINO IR, a StableHLO module as text, or module:function"
_FOREIGN = {
    b"ML\xefR": "is MLIR bytecode; give the module as text, as `Exported.mlir_module()` does",
    b"version https://git-lfs": "is a Git LFS pointer; fetch the model itself with `git lfs pull`",
    b"PK\x03\x04": f"is a zip archive, such as a PyTorch or Keras checkpoint; expected {_EXPECTED}",
}


def read_named(source: str, inputs: Sequence[str], sizes: Mapping[str, int], depth: Depth) -> Model:
    """Reads the model that `source` names: a file, or `module:function`."""
    if is_function(source):
        from conformance.models.jax.process import read_function

        return read_function(source, list(map(_input_type, inputs)), sizes, depth)
    if inputs:
        raise UsageError(f"--input is for a JAX function, named as module:function, which {source} is not")
    return read_file(Path(source), sizes, depth)


def read_callable(function: Callable[..., Any], args: Sequence[Any], depth: Depth) -> Model:
    """Reads a JAX function by tracing it in this process, under the caller's JAX settings."""
    from conformance.models.jax.reader import traced_model

    return traced_model(function, args, name_of(function), depth)


def name_of(function: Callable[..., Any]) -> str:
    return str(getattr(getattr(function, "func", function), "__name__", type(function).__name__)).strip("<>")


def is_function(source: str) -> bool:
    return bool(_FUNCTION.fullmatch(source)) and not Path(source).exists()


def read_file(path: Path, sizes: Mapping[str, int], depth: Depth) -> Model:
    """Tells from a file's first bytes what kind of model it is, and reads it."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES).removeprefix(b"\xef\xbb\xbf")
    except OSError as error:
        raise UsageError(f"can't read {path}: {error.strerror}. Expected {_EXPECTED}.") from None
    if path.suffix == ".bin" and path.with_suffix(".xml").is_file():
        raise UsageError(f"{path} holds only the weights; name {path.with_suffix('.xml')}")
    if not head.strip():
        raise UsageError(f"{path} is empty")
    for magic, problem in _FOREIGN.items():
        if head.startswith(magic):
            raise UsageError(f"{path} {problem}")
    if re.search(rb"[\x00-\x08]", head):
        from conformance.models.onnx.file import read_onnx

        return read_onnx(path, sizes, depth, expected=_EXPECTED)
    if _IR.search(head):
        from conformance.models.openvino.process import read_ir

        return read_ir(path, sizes, depth)
    if path.suffix == ".py":
        raise UsageError(f"name the function too, as in {path}:FUNCTION")
    if not _MLIR.search(head):
        raise UsageError(f"{path} is text, but not a StableHLO module. Expected {_EXPECTED}.")
    if sizes:
        raise UsageError("can't set a size: the dynamic axes of a StableHLO module have no names")
    from conformance.models.jax.process import read_module

    return read_module(path, depth)


def _input_type(text: str) -> tuple[str, list[int | str]]:
    """Parses an `--input` such as `float32[batch,128]` into its dtype and dimensions."""
    match = _INPUT.fullmatch(text)
    dims = [dim.strip() for dim in match[2].split(",")] if match and (match[2] or "").strip() else []
    if not match or not all(re.fullmatch(r"[0-9]{1,18}|[A-Za-z_]\w*", dim) for dim in dims):
        raise UsageError(f"--input {text!r}: expected a dtype and a shape, as in 'float32[batch,128]'")
    try:
        return parse_dtype(match[1]), [int(dim) if dim.isdigit() else dim for dim in dims]
    except ValueError as error:
        raise UsageError(f"--input {text!r}: {error}") from None


def input_types_of(arrays: Iterable[Array]) -> tuple[str, ...]:
    """Returns the `--input` for each array."""
    return tuple(f"{array.dtype.name}{format_index(array.shape)}" for array in arrays)
