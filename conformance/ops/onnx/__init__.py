"""ONNX's gathers and its select, one in each file."""
