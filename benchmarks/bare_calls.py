"""Compiles and runs ready-made programs with nothing but the runtimes. floor.py prepares them.

python benchmarks/bare_calls.py PROGRAMS.pickle I N
"""

import pickle
import sys
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import onnxruntime as ort
import openvino as ov
import openvino.opset13 as ops

# The settings of our own workers, without which idle threads would spin and raise the floor.
jax.config.update("jax_enable_x64", True)
SESSION = ort.SessionOptions()
SESSION.add_session_config_entry("session.intra_op.allow_spinning", "0")
CORE = ov.Core()
CONFIG = {"ENABLE_CPU_PINNING": False, "INFERENCE_PRECISION_HINT": "f32"}


def evaluate(source: str, names: dict[str, Any]) -> Any:
    scope = {"jax": jax, "jnp": jnp, "lax": jax.lax, "ov": ov, "ops": ops, **names}
    exec(source, scope)
    return scope["result"]


def on_jax(program: dict[str, Any]) -> Any:
    source, constants = program["jax"]
    return np.asarray(jax.jit(lambda feeds: evaluate(source, constants | feeds))(program["feeds"]))


def on_onnxruntime(program: dict[str, Any]) -> Any:
    return ort.InferenceSession(program["onnxruntime"], SESSION).run(None, program["feeds"])[0]


def on_openvino(program: dict[str, Any]) -> Any:
    source, constants = program["openvino"]
    inputs = {name: ops.parameter(feed.shape, feed.dtype) for name, feed in program["feeds"].items()}
    result = evaluate(source, inputs | {name: ops.constant(value) for name, value in constants.items()})
    model = CORE.compile_model(ov.Model([result], list(inputs.values())), "CPU", CONFIG)
    return model(list(program["feeds"].values()))[0]


RUNTIMES = (on_jax, on_onnxruntime, on_openvino)

if __name__ == "__main__":
    path, index, count = sys.argv[1:]
    for each in pickle.loads(Path(path).read_bytes())[int(index) :: int(count)]:
        for runtime in RUNTIMES:
            runtime(each)
