"""ONNX Runtime."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from conformance.core import dtypes
from conformance.core.graph import Graph, Value
from conformance.core.observation import TargetInfo
from conformance.core.program import Program
from conformance.targets.base import SWITCHED_ON, Experiment, Option, WorkerSide, is_older
from conformance.targets.blame import Bench, Blame
from conformance.targets.environments import Companion
from conformance.targets.onnx import OnnxTarget
from conformance.targets.onnxruntime.blame import find_blame
from conformance.targets.onnxruntime.contrib import later_additions
from conformance.targets.onnxruntime.passes import PASSES
from conformance.targets.packing import PACKING
from conformance.targets.passes import Pass
from conformance.targets.source import (
    Block,
    Code,
    Job,
    assignment,
    call,
    demand_readable,
    dtypes_in,
    first_output,
    imports,
    lines,
    literal,
    needs_bits,
    stating,
)
from conformance.targets.wording import Wording
from conformance.targets.workers.runtime import BITS

_CPU = "CPUExecutionProvider"
_ELEMENT_TYPES = {
    "bfloat16": 16,
    "float8_e4m3fn": 17,
    "float8_e5m2": 19,
    "uint4": 21,
    "int4": 22,
}  # ONNX's numbers

_TO_NUMPY = '''\
def to_numpy(value):
    """Returns an array and the name of its dtype. If NumPy lacks that, the array holds its bits."""
    for dtype, size in (("bfloat16", 2), ("float8_e4m3fn", 1), ("float8_e5m2", 1)):
        if value.data_type() == f"tensor({dtype.replace('_', '')})":
            length = math.prod(value.shape()) * size
            bits = ctypes.string_at(value.data_ptr(), length) if length else b""
            return np.frombuffer(bits, f"u{size}").reshape(value.shape()), dtype
    if value.data_type() in ("tensor(int4)", "tensor(uint4)"):
        length = (math.prod(value.shape()) + 1) // 2
        bits = ctypes.string_at(value.data_ptr(), length) if length else b""
        return unpack_4_bits(np.frombuffer(bits, np.uint8), value.shape()), value.data_type()[7:-1]
    array = np.array(value.numpy())
    return array, array.dtype.name'''

_NEW_SESSION = """\
session = ort.InferenceSession(onnx_model, options, providers=providers)
session.disable_fallback()"""

# ONNX Runtime gives [] both for a scalar and for an unknown rank.
LOAD_SESSION = (Block("compile", _NEW_SESSION), stating("session.get_outputs()[0].shape or None"))


def session_settings(*, optimize: bool = True, provider: str = _CPU) -> str:
    """Returns the statements that define `options` and `providers`."""
    full_name = _short_provider(provider) + "executionprovider"
    matching = f"[name for name in ort.get_available_providers() if name.lower() == {literal(full_name)}]"
    return lines(
        f"providers = {literal([_CPU]) if full_name == _CPU.lower() else matching}",
        "options = ort.SessionOptions()",
        'options.add_session_config_entry("session.intra_op.allow_spinning", "0")',
        # The default count, spelled out: left unsaid, it also pins each thread to a core.
        f"options.intra_op_num_threads = {_physical_cores()}",
        "" if optimize else "options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL",
    )


def run_session(graph: Graph, feeds: Mapping[Any, Value]) -> list[Block]:
    """Returns the blocks that run `session`. The keys of `feeds` give the names of the model's inputs."""
    demand_readable(graph)
    values = assignment("feeds", {name: _ort_value(value) for name, value in feeds.items()})
    if dtypes.STRING in dtypes_in(graph):  # Python can't make an OrtValue of strings
        result = "[result, *_]" if graph.returned else "[result]"
        return [Block("run", lines(values, f"{result} = session.run(None, feeds)"))]
    run = Block("run", lines(values, f"{first_output(graph)} = session.run_with_ort_values(None, feeds)"))
    if needs_bits(graph):
        return [run, Block(None, "result, result_dtype = to_numpy(output)")]
    return [run, Block(None, "result = np.array(output.numpy())")]


def _ort_value(value: Value) -> Code | Value:
    if value.dtype == dtypes.STRING:
        return value
    if value.dtype not in BITS:
        return call("ort.OrtValue.ortvalue_from_numpy", value)
    if value.dtype in dtypes.FOUR_BIT:  # it takes the array's shape, and reads the first half of its bytes
        bits = Code(f"np.resize(pack_4_bits({value.name}), {value.name}.shape)")
    else:
        bits = Code(f"{value.name}.view(np.{BITS[value.dtype]})")
    return call("ort.OrtValue.ortvalue_from_numpy_with_onnx_type", bits, _ELEMENT_TYPES[value.dtype])


def _short_provider(name: str) -> str:
    return name.lower().removesuffix("executionprovider")


@cache
def _physical_cores() -> int:
    """Counts the cores. Where the system doesn't tell, 0 leaves the choice to ONNX Runtime."""
    groups = Path("/sys/devices/system/cpu").glob("cpu*/topology/thread_siblings_list")
    return len({group.read_text() for group in groups})


class OnnxRuntime(OnnxTarget):
    worker_side = WorkerSide(Path(__file__).with_name("worker.py"), "OnnxRuntime")
    known_options: ClassVar = {"optimize": SWITCHED_ON, "provider": Option(_CPU, canonical=_short_provider)}
    library: ClassVar = {
        **imports("ctypes", "math"),
        "np": "import numpy as np",
        "ort": "import onnxruntime as ort",
        **PACKING,
        "to_numpy": _TO_NUMPY,
    }
    wording = Wording(
        unimplemented=(
            r"not.?implemented|not currently registered or supported|official(ly)? support"
            r"|Unsupported model IR version|only \*guarantees\* support|type not supported"
        ),
        noise=(
            (r"^\w+: \[ONNXRuntimeError\] : \d+ : ", ""),
            (r"\S+\.(?:cc|h):\d+ [^\n]*?\)(?: const)?(?: \[with [^\n]*?\])? ", ""),  # a C++ signature
        ),
        wrapping=(
            (r"^.*?Non-zero status code returned while running (\w+) node\. .*?Status Message: ", r"\1: "),
            (r"Exception during \w+: |Load model from \S+ failed:", ""),
        ),
        missing_ops=(r"Could not find an implementation for (\w+)\(",),
    )
    requirements = ("onnxruntime",)
    companions = (Companion("onnxruntime", "<1.19", ("numpy<2",)),)
    sends_telemetry = True
    takes_further_outputs = True
    incidental_options = ("optimize", "provider")
    may_lack_contrib_at = ()

    def never_promised(self, program: Program, info: TargetInfo) -> str | None:
        return next(
            (
                f"ONNX Runtime has {what} from {release} on"
                for what, release in later_additions(program)
                if is_older(info, "onnxruntime", release)
            ),
            None,
        )

    def settings(self) -> str:
        return session_settings(
            optimize=self.options["optimize"] == "true", provider=self.options["provider"]
        )

    def translate(self, graph: Graph) -> Job:
        running = run_session(graph, {value.name: value for value in graph.inputs})
        return self.job(graph, LOAD_SESSION, running, needs_bits(graph))

    def passes(self) -> tuple[Pass, ...]:
        return PASSES

    def blame(self, bench: Bench) -> Blame | None:
        unoptimised = session_settings(optimize=False, provider=self.options["provider"])
        return find_blame(bench, self.translate, self.settings(), unoptimised)

    def experiments(self) -> Iterator[Experiment]:
        if self.options["optimize"] == "true":
            yield Experiment("with the optimiser off", self.changed(optimize="false"))
