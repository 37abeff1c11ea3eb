"""ONNX models: reading, running and rewriting them."""
