"""Scripts for runtimes that take an ONNX model."""

from collections.abc import Iterator, Sequence
from typing import Any

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.targets.scripts.layout import Recipe, Subject
from conformance.targets.scripts.source import OUTSIDE_NUMPY, array_source, dtype_source

SESSION_IMPORT = "import onnxruntime as ort"
SESSION_SHAPE = "session.get_outputs()[0].shape or expected"  # an unknown rank reads as []
_IMPORT = "from onnx import TensorProto, helper, numpy_helper"
_NUMBERS = {"bfloat16": 16, "float8_e4m3fn": 17, "float8_e5m2": 19}


def models(subject: Subject) -> Iterator[tuple[list[str], list[str]]]:
    """Imports, and lines that set `model` to the model's bytes: spelled out, then without `onnx`."""
    yield [_IMPORT], _model_lines(subject.job.buffers[0])
    yield [], [f"model = bytes.fromhex({subject.job.buffers[0].hex()!r})"]


def onnxruntime(subject: Subject) -> Iterator[Recipe]:
    for imports, model in models(subject):
        build, run = session_lines(subject, list(map(repr, subject.inputs)))
        yield Recipe(subject.inputs, [SESSION_IMPORT, *imports], model + build, SESSION_SHAPE, run)


def reference(subject: Subject) -> Iterator[Recipe]:
    feeds = ", ".join(f"{name!r}: {name}" for name in subject.inputs)
    output = "onnx.shape_inference.infer_shapes(model).graph.output[0]"
    yield Recipe(
        subject.inputs,
        ["import onnx.reference", _IMPORT],
        _model_lines(subject.job.buffers[0]),
        f'[d.dim_value if d.HasField("dim_value") else None for d in {output}.type.tensor_type.shape.dim]',
        [f"np.asarray(onnx.reference.ReferenceEvaluator(model).run(None, {{{feeds}}})[0])"],
    )


def backend(subject: Subject) -> Iterator[Recipe]:
    module, device = subject.options["module"], subject.options["device"]
    run = [
        f"prepared = importlib.import_module({module!r}).prepare(onnx.load_from_string(model), {device!r})",
        f"outputs = prepared.run([{', '.join(subject.inputs)}])",
        "outputs = list(outputs.values()) if isinstance(outputs, dict) else outputs",
        "np.asarray(outputs[0] if isinstance(outputs, (list, tuple)) else outputs)",
    ]
    yield Recipe(subject.inputs, ["import onnx", _IMPORT], _model_lines(subject.job.buffers[0]), "None", run)


def session_lines(subject: Subject, input_names: Sequence[str]) -> tuple[list[str], list[str]]:
    """A recipe's `build` and `run`, once there is a `model`. Its inputs' names are given as expressions."""
    options, result_dtype = subject.options, subject.result_dtype
    provider = options.get("provider", "CPUExecutionProvider")
    if not provider.endswith("ExecutionProvider"):
        wanted = (provider.lower(), f"{provider.lower()}executionprovider")
        providers = f"[name for name in ort.get_available_providers() if name.lower() in {wanted!r}]"
    else:
        providers = repr([provider])
    build = [f"session = ort.InferenceSession(model, providers={providers})"]
    if options.get("optimize") == "false":
        build = [
            "options = ort.SessionOptions()",
            "options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL",
            f"session = ort.InferenceSession(model, options, providers={providers})",
        ]
    pairs = zip(input_names, subject.inputs.items(), strict=True)
    feeds = "{" + ", ".join(f"{key}: {_feed(*feed)}" for key, feed in pairs) + "}"
    if result_dtype not in OUTSIDE_NUMPY:
        return build, [f"session.run(None, {feeds})[0]"]
    return build, [
        f"feeds = {feeds}",
        "feeds = {k: ort.OrtValue.ortvalue_from_numpy(v) if isinstance(v, np.ndarray) else v "
        "for k, v in feeds.items()}",
        "result = session.run_with_ort_values(None, feeds)[0]",
        "bits = ctypes.string_at(result.data_ptr(), result.tensor_size_in_bytes())",
        f"np.frombuffer(bits, {dtype_source(result_dtype)}).reshape(result.shape())",
    ]


def _feed(name: str, array: Array) -> str:
    number = _NUMBERS.get(dtypes.name_of(array.dtype))
    if number is None:
        return name
    return f'ort.OrtValue.ortvalue_from_numpy_with_onnx_type({name}.view("u{array.itemsize}"), {number})'


def _model_lines(content: bytes) -> list[str]:
    import onnx  # importing it is slow

    model = onnx.load_model_from_string(content)
    graph = model.graph

    def element_type(number: int) -> str:
        return f"TensorProto.{onnx.TensorProto.DataType.Name(number)}"

    def node(proto: Any) -> str:
        attrs = "".join(f", {a.name}={onnx.helper.get_attribute_value(a)!r}" for a in proto.attribute)
        return f"helper.make_node({proto.op_type!r}, {list(proto.input)}, {list(proto.output)}{attrs})"

    def value(proto: Any) -> str:
        kind = proto.type.tensor_type
        shape = [dim.dim_param or dim.dim_value for dim in kind.shape.dim] if kind.HasField("shape") else None
        return f"helper.make_tensor_value_info({proto.name!r}, {element_type(kind.elem_type)}, {shape})"

    def constant(proto: Any) -> str:
        if not proto.HasField("raw_data"):
            return (
                f"helper.make_tensor({proto.name!r}, {element_type(proto.data_type)}, {list(proto.dims)}, [])"
            )
        return f"numpy_helper.from_array({array_source(onnx.numpy_helper.to_array(proto))}, {proto.name!r})"

    constants = _listing("constants", list(map(constant, graph.initializer))) if graph.initializer else []
    opsets = f'opset_imports=[helper.make_opsetid("", {model.opset_import[0].version})]'
    return [
        *_listing("nodes", list(map(node, graph.node))),
        *_listing("inputs", list(map(value, graph.input))),
        *constants,
        f"output = {value(graph.output[0])}",
        f'graph = helper.make_graph(nodes, "program", inputs, [output]{", constants" * bool(constants)})',
        f"model = helper.make_model(graph, {opsets}, ir_version={model.ir_version}).SerializeToString()",
    ]


def _listing(name: str, items: list[str]) -> list[str]:
    if len(items) <= 1:
        return [f"{name} = [{''.join(items)}]"]
    return [f"{name} = [", *(f"    {item}," for item in items), "]"]
