"""Prints a job as a standalone script that does what the target's worker does."""

from collections.abc import Callable, Iterator, Sequence

from conformance.core.graph import Graph
from conformance.core.tensor import Array
from conformance.targets.base import WORKERS, Target
from conformance.targets.scripts import extra_recipes, jax_recipes, onnx_recipes, openvino_recipes
from conformance.targets.scripts.layout import Recipe, Subject

Printer = Callable[[Subject], Iterator[Recipe]]

# By worker, since an adapter that brings its own does things that we can't know.
_PRINTERS: dict[str, Printer] = {
    "jax_worker.py": jax_recipes.jax,
    "onnxruntime_worker.py": onnx_recipes.onnxruntime,
    "onnx_reference_worker.py": onnx_recipes.reference,
    "onnx_backend_worker.py": onnx_recipes.backend,
    "jax2onnx_worker.py": extra_recipes.jax2onnx,
    "iree_worker.py": extra_recipes.iree,
    "openvino_worker.py": openvino_recipes.own_opset,
    "openvino_onnx_worker.py": openvino_recipes.onnx_frontend,
    "openvino_jax_worker.py": openvino_recipes.jax_frontend,
}


def recipes(target: Target, graph: Graph, feeds: Sequence[Array]) -> Iterator[Recipe]:
    """The most readable first, then any for a barer or older environment. None without a printer."""
    if target.worker_file.parent == WORKERS and (printer := _PRINTERS.get(target.worker_file.name)):
        inputs = {value.name: feed for value, feed in zip(graph.inputs, feeds, strict=True)}
        yield from printer(Subject(target.translate(graph), target.options, inputs, graph.result.dtype))
