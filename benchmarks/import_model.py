"""Time and peak memory of `conformance import` on a large model of each kind. Linux and macOS.

python benchmarks/import_model.py [--megabytes 100] [MODEL...]
python benchmarks/import_model.py --check MODEL...    # of `conformance check`, on these alone
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WIDTH = 384
LAYERS = 200
FUNCTION = """\
import jax.numpy as jnp
import numpy as np

TABLE = np.random.default_rng(0).random(({rows}, {width}), np.float32)


def embed(tokens):
    return jnp.take(TABLE, tokens, axis=0)
"""


def write_onnx(folder, rows):
    """An embedding, then layers that each compute a shape with a gather, as exporters write them."""
    import numpy as np
    import onnx
    from onnx import TensorProto, helper, numpy_helper

    constants = {"table": np.ones((rows, WIDTH), np.float32), "first": [0], "rest": [-1, WIDTH]}
    nodes = [helper.make_node("Gather", ["table", "tokens"], ["x0"])]
    for i in range(LAYERS):
        nodes += [
            helper.make_node("Shape", [f"x{i}"], [f"shape{i}"]),
            helper.make_node("Gather", [f"shape{i}", "first"], [f"batch{i}"]),
            helper.make_node("Concat", [f"batch{i}", "rest"], [f"new{i}"], axis=0),
            helper.make_node("Reshape", [f"x{i}", f"new{i}"], [f"x{i + 1}"]),
        ]
    graph = helper.make_graph(
        nodes,
        "model",
        [helper.make_tensor_value_info("tokens", TensorProto.INT64, ["batch", "length"])],
        [helper.make_tensor_value_info(f"x{LAYERS}", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(np.asarray(values), name) for name, values in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)])
    onnx.save(model, folder / "inline.onnx")
    onnx.save(model, folder / "external.onnx", save_as_external_data=True, location="weights.bin")


def write_jax(folder, rows):
    import jax
    import numpy as np

    (folder / "model.py").write_text(FUNCTION.format(rows=rows, width=WIDTH))
    table = np.random.default_rng(0).random((rows // 2, WIDTH), np.float32)  # its text is twice its size
    lowered = jax.jit(lambda tokens: jax.numpy.take(table, tokens, axis=0)).lower(np.zeros((2, 7), np.int32))
    (folder / "model.mlir").write_text(lowered.as_text())


def measure(verb, folder, *arguments):
    """Seconds, and the peak resident megabytes of the largest process."""
    out = "checked" if verb == "check" else "spec.yaml"
    command = [sys.executable, "-m", "conformance", verb, *arguments, "--out", out, "--force"]
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`conformance {verb}` failed on {arguments[0]}")
    return time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def megabytes_of(path):
    return (path.with_suffix(".bin") if path.suffix == ".xml" else path).stat().st_size / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=100)
    parser.add_argument("models", nargs="*", type=Path, help="ONNX or StableHLO files to measure as well")
    parser.add_argument("--check", action="store_true", help="measure `conformance check` on the files")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, size = Path(name), options.megabytes
        for write in () if options.check else (write_onnx, write_jax):
            # In another process, since a child's peak starts at its parent's.
            writer = multiprocessing.Process(target=write, args=(folder, size * 10**6 // (4 * WIDTH)))
            writer.start()
            writer.join()
        models = [
            ("ONNX", size, ["inline.onnx"]),
            ("ONNX, external data", size, ["external.onnx"]),
            ("StableHLO text", size, ["model.mlir"]),
            ("JAX function", size, ["model:embed", "--input", "int32[batch,length]"]),
        ]
        files = [(path.name, megabytes_of(path), [path.absolute()]) for path in options.models]
        models = files if options.check else [*models, *files]
        print(f"{'model':24}{'MB':>6}{'seconds':>9}{'peak MB':>9}{'times its size':>16}")
        for label, megabytes, arguments in models:
            seconds, peak = measure("check" if options.check else "import", folder, *arguments)
            print(f"{label:24}{megabytes:6.0f}{seconds:9.1f}{peak:9.0f}{peak / megabytes:16.1f}", flush=True)


if __name__ == "__main__":
    main()
