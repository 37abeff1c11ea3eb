cases:
  - name: dtypes
    description: "Every kind of element: ünïcode, 'quotes' and # signs stay text."
    op: jax.numpy.take
    matrix: {dtype: [bool, uint8, int64, float16, bfloat16, float8_e4m3fn, float32, complex64]}
    inputs:
      a: {dtype: $dtype, shape: [24], values: extremes}
      indices: {dtype: int32, shape: [24], values: iota}
    attrs: {axis: 0, mode: clip}
  - name: window
    op: stablehlo.gather
    tier: smoke
    matrix: {constant: [false, true]}
    inputs:
      operand: {dtype: float32, values: [0.1, 0.2, 0.3, 0.4], constant: $constant}
      start_indices: {dtype: int32, values: [[3, 0]], constant: $constant}
    attrs:
      dimension_numbers: {offset_dims: [1], collapsed_slice_dims: [], start_index_map: [0], index_vector_dim: 0}
      slice_sizes: [2]
    tolerance: {atol: 1e-6}
  - name: table
    op: onnx.Gather
    sizes: [{n: 2}, {n: 5}]
    inputs:
      data: {dtype: float32, shape: [n, 3]}
      indices: {dtype: int64, shape: [4], values: negative, dynamic: true}
  - name: shapes
    op: onnx.Gather
    matrix: {shape: [[], [0]]}
    inputs:
      data: {dtype: float32, shape: [3]}
      indices: {dtype: int64, shape: $shape}
  - name: steps
    inputs:
      mask: {dtype: bool, shape: [3]}
      x: {dtype: float32, values: [1, 2, 3]}
    steps:
      - {op: onnx.Neg, args: [x], out: minus}
      - {op: openvino.Select, args: [mask, x, minus]}
  - name: where
    op: onnx.Where
    matrix: {dtype: [float32, int16]}
    inputs:
      condition: {dtype: bool, values: [true, false]}
      X: {dtype: $dtype, values: [-0.0, 5]}
      Y: {dtype: $dtype, values: [2, 3]}
  - name: wide-index
    description: JAX cuts this index to 32 bits as it lowers the op.
    op: jax.numpy.take_along_axis
    inputs:
      arr: {dtype: float32, shape: [3]}
      indices: {dtype: int64, values: [4294967297]}
    attrs: {axis: 0}
  - name: words
    op: onnx.Gather
    inputs:
      data: {dtype: string, shape: [4], values: extremes}
      indices: {dtype: int64, values: [3, 1, 0]}
  - name: four-bit
    op: openvino.Gather
    inputs:
      data: {dtype: int4, shape: [3, 3]}
      indices: {dtype: int32, values: [1]}
  - name: invalid
    op: onnx.Gather
    inputs:
      data: {dtype: float32, shape: [3]}
      indices: {dtype: int64, values: [3]}
    expect: reject
  - name: undefined
    op: jax.lax.select_n
    inputs:
      which: {dtype: int32, values: 2}
      cases: {dtype: float32, shape: [2], count: 2}
    expect: undefined
