# Every feature of the format once. The fuzzer starts from this file too.
tier: smoke
definitions:
  points: &points
    dimension_numbers: {offset_dims: [], collapsed_slice_dims: [0], start_index_map: [0]}
    slice_sizes: [1]
cases:
  - name: literal
    description: Café, naïve.
    op: gather
    inputs:
      operand: {dtype: float32, values: [0.1, -0.0, .inf], constant: true}
      start_indices: {dtype: int64, values: [[1], [4294967297], [2]]}
    attrs: {<<: *points, mode: fill, fill_value: .nan}
    expect: {values: [-0.0, .nan, .inf]}
    tolerance: {atol: 1.0e-5, by_dtype: {float16: {ulp: 1}}, by_target: {openvino: {rtol: 0.01}}}

  - name: layouts
    op: jax.lax.gather
    matrix:
      dtype: [bfloat16, int64, complex64]
      mode: [clip, fill]
      layout:
        - id: rows
          dimension_numbers: {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0]}
          slice_sizes: [1, 3]
        - id: windows
          dimension_numbers: {offset_dims: [1, 2], collapsed_slice_dims: [], start_index_map: [1]}
          slice_sizes: [2, 2]
      exclude:
        - {dtype: int64, layout: rows}
    combine: pairwise
    inputs:
      operand: {shape: [4, 3], dtype: $dtype, values: extremes}
      start_indices: {shape: [5, 1], dtype: int32, values: out_of_range, dynamic: true}
    attrs: {<<: $layout, mode: $mode}

  - name: many-sizes
    op: select_n
    sizes: [{n: 0}, {n: 3}]
    inputs:
      which: {shape: [n, 2], dtype: uint8}
      cases: {count: 3, shape: [n, 2], dtype: float16, dynamic: [1]}

  - name: refused
    op: onnx.Gather
    matrix:
      index: [1, 4]
      include:
        - {index: 4, expect: reject}
    inputs:
      data: {shape: [4], dtype: bool}
      indices: {dtype: int64, values: $index}
    expect: $expect

  - name: undefined
    op: gather
    inputs:
      operand: {shape: [3], dtype: float64, values: iota}
      start_indices: {shape: [2, 1], dtype: int8, values: dtype_limits}
    attrs: *points
    expect: undefined

  - name: in-context
    inputs:
      table: {shape: [2, 5], dtype: float32}
      picks: {shape: [3, 2], dtype: int32, values: negative}
      bias: {shape: [], dtype: float32, constant: true}
    steps:
      - {op: onnx.Cast, args: [picks], attrs: {to: int64}, out: wide}
      - {op: onnx.Gather, args: [table, wide], vmap: [0, 1], out: picked}
      - {op: onnx.Add, args: [picked, bias], out: sum}
      - {op: onnx.Relu, args: [sum]}
