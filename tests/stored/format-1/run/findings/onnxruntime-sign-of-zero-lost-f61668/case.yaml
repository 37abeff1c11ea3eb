cases:
  - name: onnxruntime-sign-of-zero-lost-f61668
    op: onnx.Where
    inputs:
      condition: {dtype: bool, shape: [], values: true}
      X: {dtype: float32, shape: [], values: -0.0}
      Y: {dtype: float32, shape: [], values: 2.0}
    expect: {shape: [], values: -0.0}
