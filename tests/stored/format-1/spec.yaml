format: 1
cases:
  - name: windows
    op: jax.lax.gather
    matrix:
      layout: {generate: layouts, rank: [2], batch_rank: [1], sample: 2, seed: 1}
      mode: [clip, fill]
      dtype: [float16, int32]
    combine: pairwise
    inputs:
      operand: {shape: $layout.operand, dtype: $dtype, values: extremes}
      start_indices: {shape: $layout.indices, dtype: int32, values: out_of_range}
    attrs: {<<: $layout.attrs, mode: $mode}
    tolerance: {ulp: 1}
  - name: sized
    op: onnx.Gather
    context: add-after
    sizes: [{n: 2}, {n: 3}]
    inputs:
      data: {shape: [n, 2], dtype: float32}
      indices: {shape: [2], dtype: int64, values: negative}
  - name: negative-zero
    op: onnx.Where
    inputs:
      condition: {dtype: bool, values: [true, false]}
      X: {dtype: float32, values: [-0.0, 1]}
      Y: {dtype: float32, values: [2, .nan]}
  - name: invalid
    op: onnx.Gather
    inputs:
      data: {dtype: float32, values: [1, 2]}
      indices: {dtype: int64, values: [2]}
    expect: reject
