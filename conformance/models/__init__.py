"""A model in, a spec of its gathers and selects out. docs/import.md describes the result."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from conformance.core.errors import UsageError
from conformance.models.dynamic_sizes import DynamicSizes
from conformance.models.sites import ModelSites, sites_of
from conformance.models.spec_file import Imported, spec_file_of
from conformance.ops.spellings import parse_dtype

__all__ = ["Imported", "check_destination", "import_file", "import_function", "import_named"]


_FUNCTION = re.compile(r"(.+\.py|[^\W\d][\w.]*):[^\W\d][\w.]*")
_INPUT = re.compile(r"\s*([\w.]+)\s*(?:\[(.*)\])?\s*")
_MLIR = re.compile(rb'^\s*("?(builtin\.)?module\b|"?func\.func\b|#\w+ = )', re.MULTILINE)
_HEAD_BYTES = 1 << 16
_EXPECTED = "an ONNX model, a StableHLO module as text, or module:function"
_FOREIGN = {
    b"ML\xefR": "is MLIR bytecode; give the module as text, as `Exported.mlir_module()` does",
    b"version https://git-lfs": "is a Git LFS pointer; fetch the model itself with `git lfs pull`",
    b"PK\x03\x04": f"is a zip archive, such as a PyTorch or Keras checkpoint; expected {_EXPECTED}",
}


def import_named(
    source: str, *, inputs: Sequence[str], sizes: Mapping[str, int], full_size: bool
) -> Imported:
    """Imports the model that `source` names: a file, or `module:function`."""
    if _is_function(source):
        from conformance.models.jax_process import read_in_jax_process

        found = read_in_jax_process(
            source, function=source, inputs=list(map(_input_type, inputs)), sizes=sizes
        )
        return spec_file_of(found, Path(source).name, full_size=full_size)
    if inputs:
        raise UsageError(f"--input is for a JAX function, named as module:function, which {source} is not")
    return import_file(Path(source), sizes=sizes, full_size=full_size)


def import_file(path: Path, *, sizes: Mapping[str, int], full_size: bool) -> Imported:
    return spec_file_of(_read_file(path, sizes), path.name, full_size=full_size)


def import_function(function: Callable[..., Any], args: Sequence[Any], *, full_size: bool) -> Imported:
    """Imports a JAX function by tracing it in this process, under the caller's JAX settings."""
    from conformance.models.jax_reader import sites_in_function

    name = getattr(getattr(function, "func", function), "__name__", type(function).__name__).strip("<>")
    return spec_file_of(sites_in_function(function, args, name), name, full_size=full_size)


def _is_function(source: str) -> bool:
    return bool(_FUNCTION.fullmatch(source)) and not Path(source).exists()


def _read_file(path: Path, sizes: Mapping[str, int]) -> ModelSites:
    """Tells from a file's first bytes what kind of model it is, and reads it."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES).removeprefix(b"\xef\xbb\xbf")
    except OSError as error:
        raise UsageError(f"can't read {path}: {error.strerror}. Expected {_EXPECTED}.") from None
    if not head.strip():
        raise UsageError(f"{path} is empty")
    for magic, problem in _FOREIGN.items():
        if head.startswith(magic):
            raise UsageError(f"{path} {problem}")
    if re.search(rb"[\x00-\x08]", head):
        return _read_onnx(path, sizes)
    if path.suffix == ".py":
        raise UsageError(f"name the function too, as in {path}:FUNCTION")
    if not _MLIR.search(head):
        raise UsageError(f"{path} is text, but not a StableHLO module. Expected {_EXPECTED}.")
    if sizes:
        raise UsageError("can't set a size: the dynamic axes of a StableHLO module have no names")
    from conformance.models.jax_process import read_in_jax_process

    return read_in_jax_process(str(path), module=str(path))


def _read_onnx(path: Path, sizes: Mapping[str, int]) -> ModelSites:
    import onnx
    from google.protobuf.message import DecodeError  # type: ignore[import-untyped, unused-ignore]

    from conformance.models.onnx_reader import graph_of_model

    try:
        model = onnx.load_model(path, format="protobuf", load_external_data=False)
    except DecodeError:
        model = onnx.ModelProto()
    # The opsets are stored after the graph, so a file that was cut between fields lacks them.
    if not model.HasField("graph") or not model.opset_import:
        raise UsageError(f"{path} is cut short or is not an ONNX model. Expected {_EXPECTED}.")
    try:
        return sites_of(graph_of_model(model, path.parent, DynamicSizes(sizes), weights=False))
    except RecursionError:
        raise UsageError(f"{path} nests its functions or subgraphs too deeply") from None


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


def check_destination(out: Path, source: str, *, force: bool) -> None:
    if out.is_dir():
        raise UsageError(f"{out} is a folder. Name a file, such as {out / 'model.yaml'}.")
    module = source.rpartition(":")[0]
    models = (source, module, f"{module.replace('.', '/')}.py")
    if out.exists() and any(os.path.exists(model) and out.samefile(model) for model in models):  # noqa: PTH110
        raise UsageError(f"{out} is the model itself. Name another file.")
    if os.path.lexists(out) and not force:
        raise UsageError(f"{out} exists. Name another file, or add --force to replace it.")
