import os
os.environ.update(ORT_DISABLE_TELEMETRY="1", OPENVINO_TELEMETRY_OPTOUT="1", CI="true")
import numpy as np
import onnxruntime as ort
from onnx import TensorProto, helper, numpy_helper

condition = np.array(True, bool)
X = np.array(-0.0, np.float32)
Y = np.array(2.0, np.float32)

def run():
    nodes = [helper.make_node('Where', ['condition', 'X', 'Y'], ['v0'])]
    inputs = [
        helper.make_tensor_value_info('condition', TensorProto.BOOL, []),
        helper.make_tensor_value_info('X', TensorProto.FLOAT, []),
        helper.make_tensor_value_info('Y', TensorProto.FLOAT, []),
    ]
    output = helper.make_tensor_value_info('v0', TensorProto.FLOAT, None)
    graph = helper.make_graph(nodes, "program", inputs, [output])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8).SerializeToString()
    session = ort.InferenceSession(model, providers=['CPUExecutionProvider'])
    return session.run(None, {'condition': condition, 'X': X, 'Y': Y})[0]

def show(x):
    return f"{x.dtype}{list(x.shape)} {x.tolist()}"

expected = show(np.array(-0.0, np.float32))
print("expected", expected, flush=True)
try:
    actual = show(run())
except Exception as error:
    actual = f"an error: {type(error).__name__}: {error}"
print("actual  ", actual)
raise SystemExit(1 if actual != expected else 0)
