"""Replays an export on its runtime, without gather-conformance: python replay_export.py FOLDER

Prints a line for each case: pass, wrong, refused, crash or timeout, then a tab and the case's id.
Exits with 1 unless all pass. It forks for each case, because runtimes do crash on valid models.
"""

import ctypes
import importlib
import json
import os
import signal
import sys
import traceback
from pathlib import Path

os.environ.update(ORT_DISABLE_TELEMETRY="1", OPENVINO_TELEMETRY_OPTOUT="1", CI="true", JAX_PLATFORMS="cpu")

import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16 and float8)
import numpy as np

SECONDS = 60
EXIT_CODES = {"pass": 0, "wrong": 10, "refused": 11, "timeout": -signal.SIGALRM}


def same(actual, expected):
    """Equal bits, except that any NaN equals any NaN."""
    if (actual.dtype, actual.shape) != (expected.dtype, expected.shape):
        return False
    if expected.dtype == object:  # strings
        return actual.tolist() == expected.tolist()
    if expected.dtype.kind == "c":
        return same(actual.real, expected.real) and same(actual.imag, expected.imag)
    with np.errstate(invalid="ignore"):
        matter = (actual == actual) | (expected == expected)
    return actual[matter].tobytes() == expected[matter].tobytes()


def packed(array):
    """The bytes that the runtimes hold: 4-bit values go two to a byte, the first in the low half."""
    content = np.frombuffer(array.tobytes(), np.uint8)
    if array.dtype.name not in ("int4", "uint4"):
        return content
    halves = np.append(content, np.uint8(0))
    return halves[:-1:2] | halves[1::2] << 4


def unpacked(content, dtype, shape):
    content = np.frombuffer(content, np.uint8)
    if dtype.name in ("int4", "uint4"):
        content = np.stack([content & 15, content >> 4], 1).ravel()[: np.prod(shape, dtype=int)]
    return content.view(dtype).reshape(shape)


def agrees(stated, expected):
    """Whether the sizes that a runtime inferred before running, where it knew them, are right."""
    return all(size == right for size, right in zip(stated, expected.shape, strict=False) if size is not None)


def replay_onnx(folder, entry):
    import onnx
    import onnxruntime as ort

    data = folder / "test_data_set_0"
    feeds = {}
    for tensor in map(onnx.load_tensor, data.glob("input_*.pb")):
        array = onnx.numpy_helper.to_array(tensor)
        if array.dtype == object:
            feeds[tensor.name] = array
        elif array.dtype.name.startswith(("bfloat16", "float8", "int4", "uint4")):  # as raw bits
            bits = np.resize(packed(array).view(f"u{array.itemsize}"), array.shape)
            feeds[tensor.name] = ort.OrtValue.ortvalue_from_numpy_with_onnx_type(bits, tensor.data_type)
        else:
            feeds[tensor.name] = ort.OrtValue.ortvalue_from_numpy(array)
    expected = onnx.numpy_helper.to_array(onnx.load_tensor(data / "output_0.pb"))
    ort.set_default_logger_severity(4)
    session = ort.InferenceSession(folder / "model.onnx", providers=["CPUExecutionProvider"])
    if not agrees(
        [size if isinstance(size, int) else None for size in session.get_outputs()[0].shape], expected
    ):
        return False
    if expected.dtype == object or any(isinstance(feed, np.ndarray) for feed in feeds.values()):
        return same(session.run(None, feeds)[0], expected)  # Python can't make an OrtValue of strings
    (result,) = session.run_with_ort_values(None, feeds)
    content = ctypes.string_at(result.data_ptr(), result.tensor_size_in_bytes())
    dtype = onnx.helper.tensor_dtype_to_np_dtype(result.element_type())
    return same(unpacked(content, dtype, result.shape()), expected)


def load_npy(path, dtype):
    array = np.load(path)
    return array.astype(object) if dtype == "string" else array.view(dtype)


def replay_openvino(folder, entry):
    import openvino as ov

    core = ov.Core()
    model = core.read_model(folder / "model.xml")
    expected = load_npy(folder / "output_0.npy", entry["output"]["dtype"])
    stated = model.output().get_partial_shape()
    if stated.rank.is_static and not agrees(
        [d.get_length() if d.is_static else None for d in stated], expected
    ):
        return False
    request = core.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"}).create_infer_request()
    for position, port in enumerate(model.inputs):
        array = load_npy(folder / f"input_{position}.npy", entry["inputs"][position]["dtype"])
        tensor = ov.Tensor(port.get_element_type(), ov.Shape(list(array.shape)))
        if array.size and array.dtype == object:
            tensor.bytes_data = np.char.encode(array.astype(str))
        elif array.size:  # as bits, since OpenVINO would cast an array
            tensor.data.reshape(-1).view(np.uint8)[:] = packed(array)
        request.set_input_tensor(position, tensor)
    request.infer(share_outputs=True)
    result = request.get_output_tensor()
    if expected.dtype == object:
        texts = [text.decode() for text in result.bytes_data.flat] if result.size else []
        return same(np.array(texts, object).reshape(list(result.shape)), expected)
    content = result.data.tobytes() if result.size else b""
    return same(unpacked(content, expected.dtype, list(result.shape)), expected)


def replay_stablehlo(folder, entry):
    import jax.extend

    backend = jax.extend.backend.get_backend()
    executable = backend.compile_and_load((folder / "module.mlir").read_text(), backend.devices()[:1])
    (result,) = executable.execute([])
    return bool(result)


REPLAYS = {
    "onnx": (replay_onnx, ("onnx", "onnxruntime")),
    "openvino": (replay_openvino, ("openvino",)),
    "stablehlo": (replay_stablehlo, ("jax.extend",)),
}


def in_a_child(replay, folder, entry):
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return next((outcome for outcome, known in EXIT_CODES.items() if known == code), "crash")
    outcome = "refused"
    try:
        signal.alarm(SECONDS)
        outcome = "pass" if replay(folder, entry) else "wrong"
    except Exception as error:
        print(entry["case"], *traceback.format_exception_only(error), end="", file=sys.stderr, flush=True)
    finally:
        os._exit(EXIT_CODES[outcome])


def main(root):
    header, *lines = map(json.loads, (root / "index.jsonl").read_text().splitlines())
    if header["format"] != 1 or header["export"] not in REPLAYS:
        sys.exit(f"This script replays format 1 of: {', '.join(REPLAYS)}.")
    replay, modules = REPLAYS[header["export"]]
    for module in modules:
        importlib.import_module(module)  # once, before the forks
    failed = False
    for entry in (line for line in lines if "path" in line):
        outcome = in_a_child(replay, root / entry["path"], entry)
        print(f"{outcome}\t{entry['case']}", flush=True)
        failed |= outcome != "pass"
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
