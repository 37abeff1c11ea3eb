"""IREE on the CPU, from the StableHLO that JAX exports. An optional extra installs it."""

from pathlib import Path

from conformance.core.graph import Graph
from conformance.targets.base import Target, WorkerSide
from conformance.targets.environments import Companion
from conformance.targets.jax import ON_THE_CPU, PRELOADED, Jax, set_x64
from conformance.targets.jax.translation import JaxFunction
from conformance.targets.source import Block, Job, call, imports, lines
from conformance.targets.wording import Wording

_COMPILE = r"""def compile_module(text):
    command = [
        binaries.find_tool("iree-compile"),
        "-",
        "--iree-input-type=stablehlo",
        "--iree-hal-target-device=local",
        "--iree-hal-local-target-device-backends=llvm-cpu",
        "--iree-llvmcpu-target-cpu=host",
        "--iree-input-demote-f64-to-f32=false",
        "--iree-input-demote-i64-to-i32=false",
    ]
    done = subprocess.run(command, input=text.encode(), capture_output=True)
    log = done.stderr.decode(errors="replace")
    if done.returncode < 0:  # the compiler crashed, so this process ends in the same way
        print(re.sub(r"(?s)(Please report issues|Stack dump).*", "", log), file=sys.stderr)
        if -done.returncode != signal.SIGKILL:
            signal.signal(-done.returncode, signal.SIG_DFL)
        os.kill(os.getpid(), -done.returncode)
    if done.returncode:
        first = re.search("error: (.*)", log)
        raise RuntimeError(first[1] if first else log)
    return rt.VmModule.copy_buffer(config.vm_instance, done.stdout)"""

_ELEMENT_TYPE = '''\
def element_type(dtype):
    """Returns IREE's type for a dtype. Older releases have no function for that."""
    kind = {"b": "BOOL", "i": "SINT", "u": "UINT", "f": "FLOAT", "c": "COMPLEX"}.get(dtype.kind)
    others = {"bfloat16": "BFLOAT_16", "float8_e4m3fn": "FLOAT_8_E4M3_FN", "float8_e5m2": "FLOAT_8_E5M2"}
    name = others.get(dtype.name, f"{kind}_{8 * dtype.itemsize}")
    if not hasattr(rt.HalElementType, name):
        raise NotImplementedError(f"the bindings have no element type for {dtype}")
    return getattr(rt.HalElementType, name)'''

_TO_DEVICE = '''\
def to_device(array):
    """Gives raw bits under an element type, since the bindings take no array of bfloat16 or float8."""
    return config.device.allocator.allocate_buffer_copy(
        memory_type=rt.MemoryType.DEVICE_LOCAL,
        allowed_usage=rt.BufferUsage.DEFAULT,
        device=config.device,
        buffer=array if array.dtype.kind == "c" else array.view(f"u{array.itemsize}"),
        element_type=element_type(array.dtype),
    )'''

_TO_HOST = '''\
def to_host(output, dtype):
    """Reads raw bits. IREE's integers have no sign of their own, so the signature's dtype gives it."""
    view, kinds = output._buffer_view, rt.HalElementType
    signless = getattr(kinds, f"INT_{8 * dtype.itemsize}") if dtype.kind in "iu" else None
    if int(view.element_type) not in (element_type(dtype), signless):
        dtype = kinds.map_to_dtype(kinds(int(view.element_type)))
    if not view.byte_length:
        return np.zeros(view.shape, dtype)
    flat = rt.HalBufferView(view.get_buffer(), [view.byte_length], kinds.UINT_8)
    return np.array(rt.DeviceArray(config.device, flat).to_host()).view(dtype).reshape(view.shape)'''

_EXPORT = """\
exported = export.export(jax.jit(function, keep_unused=True))(*types)
text = exported.mlir_module()"""
_MEND_TEXT = 'text = text.replace(", , sizes", ", sizes")  # StableHLO prints a comma that it can\'t parse'


class Iree(Target):
    vocabulary = Jax.vocabulary
    dialects = frozenset({"jax", "stablehlo"})
    worker_side = WorkerSide(Path(__file__).with_name("worker.py"), "Iree", PRELOADED)
    library = Jax.library | {
        **imports("os", "re", "signal", "subprocess", "sys"),
        "rt": "import iree.runtime as rt",
        "binaries": "from iree.compiler.tools import binaries",
        "compile_module": _COMPILE,
        "element_type": _ELEMENT_TYPE,
        "to_device": _TO_DEVICE,
        "to_host": _TO_HOST,
    }
    wording = Wording(
        unimplemented=r"not.?implemented|unimplemented|unsupported|not supported|failed to legalize",
        noise=(
            (r"(<stdin>|<unknown>|-):\d+(:\d+)?: ", ""),
            (r"(?s): %\w+ = .*", ""),  # the whole op
            *Jax.wording.noise,
        ),
    )
    requirements = ("iree-base-compiler", "iree-base-runtime", "jax")
    companions = (Companion("iree-base-compiler", "", ("iree-base-runtime=={release}",)), *Jax.companions)

    def settings(self) -> str:
        return lines(set_x64(True), ON_THE_CPU, 'config = rt.Config("local-sync")')

    def translate(self, graph: Graph) -> Job:
        function = JaxFunction(graph, symbolic=True)
        slices_a_scalar = any(
            node.op == "jax.lax.dynamic_slice" and len(node.args) == 1 for node in graph.nodes
        )
        compiling = [
            function.definition(),
            function.types(),
            Block("trace", lines(_EXPORT, _MEND_TEXT) if slices_a_scalar else _EXPORT),
            Block("compile", "main = rt.load_vm_module(compile_module(text), config).main"),
            Block("run", "element_type(exported.out_avals[0].dtype)  # the result can be read"),
        ]
        running = [
            Block("run", f"output = {call('main', *(call('to_device', value) for value in graph.inputs))}"),
            Block(None, "result = to_host(output, exported.out_avals[0].dtype)"),
        ]
        return function.job(compiling, running)

    def upstream(self, graph: Graph) -> Job:
        return JaxFunction(graph, symbolic=True).under_jit()
