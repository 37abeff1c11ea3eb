"""OpenVINO IR's files: checking them, and having a child process read or run them."""

from collections.abc import Collection, Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

from conformance.core.errors import SetupError, UsageError
from conformance.core.tensor import Array
from conformance.models.child_process import ChildDied, in_child_process
from conformance.models.graph import Depth, Model, ModelGraph, RunFailed

_TARGETS = ("openvino",)
_IR_VERSIONS = ("10", "11")


def read_ir(path: Path, sizes: Mapping[str, int], depth: Depth) -> Model:
    """Reads a model from its .xml, and the .bin beside that."""
    if find_spec("openvino") is None:
        raise SetupError(f"{path} is OpenVINO IR, which takes OpenVINO to read. Run `pip install openvino`.")
    _check_files(path)
    read = partial(in_child_process, _read, path, dict(sizes), depth)
    try:
        graph = read(True)
    except ChildDied:  # its shape inference and its constant folding have crashes of their own
        try:
            graph = read(False)
        except ChildDied as death:
            raise UsageError(f"can't read {path}: OpenVINO {death}") from None
    return Model(graph, _TARGETS, partial(_run, path))


def _check_files(path: Path) -> None:
    """Raises UsageError for the faults that OpenVINO's own messages leave unclear."""
    try:
        net = ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, LookupError, ValueError) as error:  # the last two are for its encoding
        raise UsageError(f"{path} is cut short or is broken XML: {error}") from None
    if net.tag != "net" or net.find("layers/layer") is None:
        raise UsageError(f"{path} is XML, but not OpenVINO IR, which has <layers> in a <net>")
    if (version := net.get("version")) not in _IR_VERSIONS:
        stated = f"has IR version {version}" if version else "states no IR version"
        readable = " and ".join(_IR_VERSIONS)
        raise UsageError(f"{path} {stated}, and OpenVINO reads only {readable}. Convert the model again.")
    try:
        stored = net.iterfind(".//layer[@type='Const']/data")
        needed = max((int(data.get("offset", 0)) + int(data.get("size", 0)) for data in stored), default=0)
    except ValueError:
        raise UsageError(f"{path} is broken: a constant's offset or size is not a number") from None
    weights = path.with_suffix(".bin")
    if needed and not weights.is_file():
        raise UsageError(f"{path} needs its weights in {weights}, which is missing")
    if needed and (size := weights.stat().st_size) < needed:
        raise UsageError(
            f"{weights} is cut short or is another model's: it has {size} bytes, and {path} needs {needed}"
        )


def _run(path: Path, feed: Mapping[str, Array], wanted: Collection[str]) -> dict[str, Array]:
    try:
        return in_child_process(_infer, path, dict(feed), set(wanted))
    except ChildDied as death:
        raise RunFailed(f"OpenVINO {death}") from None


# Only the child calls these two, so the host never imports OpenVINO.


def _read(path: Path, sizes: dict[str, int], depth: Depth, follow: bool) -> ModelGraph:
    from conformance.models.openvino.reader import graph_of_ir

    return graph_of_ir(path, sizes, weights=depth is Depth.WEIGHTS, follow=follow)


def _infer(path: Path, feed: dict[str, Array], wanted: set[str]) -> dict[str, Array]:
    from conformance.models.openvino.runner import run_ir

    return run_ir(path, feed, wanted)
