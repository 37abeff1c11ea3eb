"""Scripts for JAX, and the part that scripts for its converters share."""

from collections.abc import Iterator

from conformance.targets.base import Job
from conformance.targets.scripts.layout import Recipe, Subject
from conformance.targets.scripts.source import array_source, constants_of, result_name, statement_lines

IMPORTS = ["import jax, jax.numpy as jnp", "from jax import lax"]

_STABLEHLO_IMPORTS = [
    "import jax.extend",
    "from jax.interpreters import mlir",
    "from jaxlib.mlir.dialects import stablehlo",
]
# The same primitive as workers/stablehlo_gather.py, in few lines.
_STABLEHLO_GATHER = [
    "def lower(ctx, *args, slice_sizes, indices_are_sorted, shape, dtype, **dims):",
    "    numbers = stablehlo.GatherDimensionNumbers.get(**dims)",
    '    attrs = {"dimension_numbers": numbers, "slice_sizes": mlir.ir.DenseI64ArrayAttr.get(slice_sizes), '
    '"indices_are_sorted": mlir.ir.BoolAttr.get(indices_are_sorted)}',
    "    sizes = [n if isinstance(n, int) else mlir.ir.ShapedType.get_dynamic_size() for n in shape]",
    "    result = mlir.ir.RankedTensorType.get(sizes, mlir.dtype_to_ir_type(np.dtype(dtype)))",
    '    return mlir.ir.Operation.create("stablehlo.gather", [result], list(args), attrs).results',
    'primitive = jax.extend.core.Primitive("stablehlo_gather")',
    "primitive.def_abstract_eval(lambda *args, shape, dtype, **_: "
    "jax.core.ShapedArray(shape, np.dtype(dtype)))",
    "mlir.register_lowering(primitive, lower)",
]


def jax(subject: Subject) -> Iterator[Recipe]:
    job, names = subject.job, ", ".join(subject.inputs)
    build, compiled = function_lines(job), "jax.jit(f)"
    if subject.options["jit"] == "false" and not _has_stablehlo(job):
        compiled, names = "f", ", ".join(f"jnp.asarray({name})" for name in subject.inputs)
    elif is_symbolic(job):
        build += [*type_lines(job), "exported = jax.export.export(jax.jit(f))(*types)"]
        compiled = "jax.jit(exported.call)"
    stated = "exported.out_avals[0]" if is_symbolic(job) else f"jax.eval_shape(f, {names})"
    yield Recipe(
        subject.inputs,
        imports(job),
        build,
        f"list({stated}.shape)",
        [f"np.asarray({compiled}({names}))"],
        setup(job, subject.options["device"]),
    )


def imports(job: Job) -> list[str]:
    return IMPORTS + _STABLEHLO_IMPORTS * _has_stablehlo(job)


def setup(job: Job, device: str = "cpu") -> list[str]:
    x64 = f'jax.config.update("jax_enable_x64", {job.program.get("x64", True)})'
    place = 'jax.config.update("jax_platforms", "cpu")'
    if device.lower() != "cpu":
        place = f'jax.config.update("jax_default_device", jax.devices({device.lower()!r})[0])'
    return [x64, place, *_STABLEHLO_GATHER * _has_stablehlo(job)]


def function_lines(job: Job) -> list[str]:
    """Defines `f`."""
    constants = [f"{name} = {array_source(array)}" for name, array in constants_of(job).items()]
    *steps, last = [line.replace("stablehlo_gather(", "primitive.bind(") for line in statement_lines(job)]
    body = [*constants, *steps, "return " + last.removeprefix(f"{result_name(job)} = ")]
    names = ", ".join(value["name"] for value in job.program["inputs"])
    return [f"def f({names}):", *(f"    {line}" for line in body)]


def is_symbolic(job: Job) -> bool:
    return any(isinstance(dim, str) for value in job.program["inputs"] for dim in value["shape"])


def type_lines(job: Job) -> list[str]:
    """Defines `types`."""
    inputs = job.program["inputs"]
    shapes = [", ".join(map(str, value["shape"])) for value in inputs]
    names = ", ".join(value["name"] for value in inputs)
    if not is_symbolic(job):
        return [f"types = [jax.ShapeDtypeStruct(x.shape, x.dtype) for x in [{names}]]"]
    return [f"types = jax.export.symbolic_args_specs([{names}], {shapes!r}, {job.program['constraints']!r})"]


def _has_stablehlo(job: Job) -> bool:
    return any("stablehlo_gather(" in line for line in statement_lines(job))
