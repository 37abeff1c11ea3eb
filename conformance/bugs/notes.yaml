# The notes that every run gets. A file given with --notes has the same format, and comes first.
notes:
  - target: onnxruntime*
    cause: "*quantize_axis must be the last dimension"
    text: &deliberate The check is deliberate, but the op's documentation allows this form.

  - target: onnxruntime*
    cause: "*GatherBlockQuantized*data tensor must have rank*"
    text: *deliberate
