"""Scripts for OpenVINO, through its own opset and through its frontends."""

import re
from collections.abc import Iterator

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.targets.scripts import jax_recipes, onnx_recipes
from conformance.targets.scripts.layout import Recipe, Subject
from conformance.targets.scripts.source import (
    OUTSIDE_NUMPY,
    array_source,
    constants_of,
    dtype_source,
    result_name,
    statement_lines,
)
from conformance.targets.workers.openvino_types import ELEMENT_TYPES

_STATED = "[dim.get_length() if dim.is_static else None for dim in model.output(0).get_partial_shape()]"
# OpenVINO would silently cast an array, so a script copies the bits, as the worker does.
_TENSOR = [
    "def tensor(array, element_type):",
    "    result = ov.Tensor(element_type, ov.Shape(list(array.shape)))",
    "    result.data.reshape(-1).view(np.uint8)[:] = np.frombuffer(array.tobytes(), np.uint8)",
    "    return result",
]


def own_opset(subject: Subject) -> Iterator[Recipe]:
    job = subject.job
    # A parameter takes the name that the calls know, so the values get another.
    inputs = {f"{name}_values": array for name, array in subject.inputs.items()}
    build = [
        f"{value['name']} = ops.parameter(ov.PartialShape({value['shape']}), {_type(value['dtype'])})"
        for value in job.program["inputs"]
    ]
    build += [f"{name} = {_constant(array)}" for name, array in constants_of(job).items()]
    build += statement_lines(job)
    build.append(f"model = ov.Model([ops.result({result_name(job)})], [{', '.join(subject.inputs)}])")
    text = "\n".join(build)
    opsets = ", ".join([*sorted(set(re.findall(r"\bopset\d+", text))), "opset13 as ops"])
    for package in ("openvino", "openvino.runtime"):  # the second in older releases
        constant = [f"from {package}.op import Constant"] * ("Constant(" in text)
        yield _recipe(subject, inputs, [f"from {package} import {opsets}", *constant], build)


def onnx_frontend(subject: Subject) -> Iterator[Recipe]:
    for imports, model in onnx_recipes.models(subject):
        yield _recipe(subject, subject.inputs, imports, [*model, "model = ov.Core().read_model(model)"])


def jax_frontend(subject: Subject) -> Iterator[Recipe]:
    convert = f"model = ov.convert_model(jax.make_jaxpr(f)({', '.join(subject.inputs)}))"
    build = [*jax_recipes.function_lines(subject.job), convert]
    yield _recipe(subject, subject.inputs, jax_recipes.IMPORTS, build, *jax_recipes.setup(subject.job))


def _recipe(
    subject: Subject, inputs: dict[str, Array], imports: list[str], build: list[str], *setup: str
) -> Recipe:
    options, run = subject.options, []
    if options["ir"] != "none":
        run += [
            "folder = tempfile.TemporaryDirectory()",
            f'ov.save_model(model, folder.name + "/model.xml", compress_to_fp16={options["ir"] == "fp16"})',
            'model = ov.Core().read_model(folder.name + "/model.xml")',
        ]
    config = {} if options["precision"] == "default" else {"INFERENCE_PRECISION_HINT": options["precision"]}
    feeds = ", ".join(_feed(name, array) for name, array in inputs.items())
    view = f".view({dtype_source(subject.result_dtype)})" * (subject.result_dtype in OUTSIDE_NUMPY)
    run += [
        f"compiled = ov.Core().compile_model(model, {options['device'].upper()!r}, {config!r})",
        f"compiled([{feeds}])[0]{view}",
    ]
    helpers = _TENSOR * any(re.search(r"\btensor\(", line) for line in build + run)
    return Recipe(inputs, ["import openvino as ov", *imports], build, _STATED, run, [*setup, *helpers])


def _type(dtype: str) -> str:
    return f"ov.Type.{ELEMENT_TYPES[dtype]}"


def _feed(source: str, array: Array) -> str:
    dtype = dtypes.name_of(array.dtype)
    return f"tensor({source}, {_type(dtype)})" if dtype in OUTSIDE_NUMPY else source


def _constant(array: Array) -> str:
    dtype = dtypes.name_of(array.dtype)
    if not array.size:
        return f"Constant({_type(dtype)}, ov.Shape({list(array.shape)}), [])"
    return f"Constant({_feed(array_source(array), array)})"
