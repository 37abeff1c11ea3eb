format: 1
notes:
  - {target: onnxruntime, cause: sign of zero lost, known_limitation: true, text: Our models never depend on it.}
