"""Tells what kind of model a user has named, and reads it."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from conformance.core.errors import UsageError
from conformance.models.probes import Probes
from conformance.models.sites import Found
from conformance.ops.spellings import parse_dtype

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


def is_function(source: str) -> bool:
    return bool(_FUNCTION.fullmatch(source)) and not Path(source).exists()


def read_function(reference: str, inputs: Sequence[str], sizes: Mapping[str, int]) -> Found:
    from conformance.models.child import read_in_child

    return read_in_child(reference, function=reference, inputs=list(map(_input_type, inputs)), sizes=sizes)


def read_file(path: Path, sizes: Mapping[str, int]) -> Found:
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
    from conformance.models.child import read_in_child

    return read_in_child(str(path), module=str(path))


def _read_onnx(path: Path, sizes: Mapping[str, int]) -> Found:
    import onnx
    from google.protobuf.message import DecodeError  # type: ignore[import-untyped, unused-ignore]

    from conformance.models.onnx_graphs import sites_in

    try:
        model = onnx.load_model(path, format="protobuf", load_external_data=False)
    except DecodeError:
        model = onnx.ModelProto()
    # The opsets are stored after the graph, so a file that was cut between fields lacks them.
    if not model.HasField("graph") or not model.opset_import:
        raise UsageError(f"{path} is cut short or is not an ONNX model. Expected {_EXPECTED}.")
    try:
        return sites_in(model, path.parent, Probes(sizes))
    except RecursionError:
        raise UsageError(f"{path} nests its functions or subgraphs too deeply") from None


def _input_type(text: str) -> tuple[str, list[int | str]]:
    match = _INPUT.fullmatch(text)
    dims = [dim.strip() for dim in match[2].split(",")] if match and (match[2] or "").strip() else []
    if not match or not all(re.fullmatch(r"[0-9]{1,18}|[A-Za-z_]\w*", dim) for dim in dims):
        raise UsageError(f"--input {text!r}: expected a dtype and a shape, as in 'float32[batch,128]'")
    try:
        return parse_dtype(match[1]), [int(dim) if dim.isdigit() else dim for dim in dims]
    except ValueError as error:
        raise UsageError(f"--input {text!r}: {error}") from None
