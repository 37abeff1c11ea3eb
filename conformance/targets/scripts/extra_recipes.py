"""Scripts for jax2onnx and IREE."""

from collections.abc import Iterator
from dataclasses import replace

from conformance.targets.scripts import jax_recipes, onnx_recipes
from conformance.targets.scripts.layout import Recipe, Subject
from conformance.targets.scripts.source import dtype_source
from conformance.targets.workers.iree_settings import DRIVER, FLAGS


def jax2onnx(subject: Subject) -> Iterator[Recipe]:
    job = subject.job
    if job.program["narrowed"]:  # as JAX does without x64
        narrow = {"int64": "int32", "uint64": "uint32"}
        inputs = {name: x.astype(narrow.get(x.dtype.name, x.dtype)) for name, x in subject.inputs.items()}
        subject = replace(subject, inputs=inputs)
    keys = [f"exported.graph.input[{position}].name" for position in range(len(subject.inputs))]
    session, run = onnx_recipes.session_lines(subject, keys)
    build = [
        *jax_recipes.function_lines(job),
        *jax_recipes.type_lines(job),
        f"exported = jax2onnx.to_onnx(f, types, enable_double_precision={job.program['x64']})",
        "model = exported.SerializeToString()",
        *session,
    ]
    yield Recipe(
        subject.inputs,
        [*jax_recipes.IMPORTS, "import jax2onnx", onnx_recipes.SESSION_IMPORT],
        build,
        onnx_recipes.SESSION_SHAPE,
        run,
        jax_recipes.setup(job),
    )


def iree(subject: Subject) -> Iterator[Recipe]:
    job = subject.job
    build = [
        *jax_recipes.function_lines(job),
        *jax_recipes.type_lines(job),
        "text = jax.export.export(jax.jit(f, keep_unused=True))(*types).mlir_module()",
        f'command = [iree.compiler.tools.binaries.find_tool("iree-compile"), "-", *{FLAGS!r}]',
        "done = subprocess.run(command, input=text.encode(), capture_output=True)",
        "if done.returncode < 0: os.kill(os.getpid(), -done.returncode)  # the compiler crashed",
        'if done.returncode: raise RuntimeError(re.search("error: (.*)", done.stderr.decode())[1])',
    ]
    main = f"iree.runtime.load_vm_flatbuffer(done.stdout, driver={DRIVER!r}).main"
    # IREE's integers have no sign of their own.
    view = f".view({dtype_source(subject.result_dtype)})" * ("int" in subject.result_dtype)
    run = [f"main = {main}", f"np.array(main({', '.join(subject.inputs)}).to_host()){view}"]
    imports = [*jax_recipes.imports(job), "import iree.compiler.tools.binaries, iree.runtime"]
    yield Recipe(subject.inputs, imports, build, "None", run, jax_recipes.setup(job))
