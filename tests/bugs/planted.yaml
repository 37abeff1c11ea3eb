cases:
  - name: gather
    op: onnx.Gather
    matrix:
      dtype: [float32, int16, int32, int64]
      index: [int32, int64]
      shape: [[], [0], [3], [2, 0], [2, 3]]
      constant: [false, true]
    inputs:
      data: {dtype: $dtype, shape: [7], constant: $constant}
      indices: {dtype: $index, shape: $shape}
  - name: take
    op: jax.numpy.take
    matrix:
      dtype: [float32, int16, int32]
      shape: [[], [0], [4]]
      values: [in_range, negative]
    inputs:
      a: {dtype: $dtype, shape: [9]}
      indices: {dtype: int32, shape: $shape, values: $values}
    attrs: {axis: 0}
  - name: many
    op: onnx.Gather
    matrix:
      dtype: [float32, int32, int64]
    inputs:
      data: {dtype: $dtype, shape: [7]}
      indices: {dtype: int64, shape: [5000]}
