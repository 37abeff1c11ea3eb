"""ONNX Runtime's contrib ops, of the domain `com.microsoft`."""
