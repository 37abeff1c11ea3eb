# The notes that every run gets. A file given with --notes has the same format, and comes first.
notes:
  - target: openvino*
    verdict: epsilon
    cause: rounded through float32
    known_limitation: true
    text: OpenVINO's CPU plugin computes float64 as float32 by design.

  - target: openvino*
    cause: data narrowed to *
    known_limitation: true
    text: OpenVINO's CPU plugin computes int64, uint64 and uint32 as int32 by design.

  - target: openvino*
    cause: index narrowed to 32 bits
    known_limitation: true
    text: OpenVINO's CPU plugin computes int64 as int32 by design, indices included.

  - target: onnxruntime*
    cause: "*quantize_axis must be the last dimension"
    text: &deliberate The check is deliberate, but the op's documentation allows this form.

  - target: onnxruntime*
    cause: "*GatherBlockQuantized*data tensor must have rank*"
    text: *deliberate
