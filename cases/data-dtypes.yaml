description: Every data dtype through every op, compared by bits, in the kernel and in the constant folder.

definitions:
  - &rows {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0]}
  - &calls  # each reads all of a [6, 3] table, in another order
    - {id: jax.lax.gather, op: jax.lax.gather, indices: [6, 1], attrs: {dimension_numbers: *rows, slice_sizes: [1, 3], mode: clip}}
    - {id: stablehlo.gather, op: stablehlo.gather, indices: [6], attrs: {dimension_numbers: {<<: *rows, index_vector_dim: 1}, slice_sizes: [1, 3]}}
    - {id: jax.numpy.take, op: jax.numpy.take, indices: [6], attrs: {axis: 0}}
    - {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, indices: [6, 1], attrs: {axis: 0}}
    - {id: onnx.Gather, op: onnx.Gather, indices: [6]}
    - {id: onnx.GatherElements, op: onnx.GatherElements, indices: [12, 3]}
    - {id: onnx.GatherND, op: onnx.GatherND, indices: [6, 1]}
    - {id: openvino.Gather, op: openvino.Gather, indices: [6]}
    - {id: openvino.GatherElements, op: openvino.GatherElements, indices: [12, 3]}
    - {id: openvino.GatherND, op: openvino.GatherND, indices: [6, 1]}
  - &selects [jax.lax.select_n, jax.numpy.where, onnx.Where, openvino.Select]
  - &dtypes [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8_e4m3fn, float8_e5m2, float16, bfloat16, float32, float64, complex64, complex128]
  - &float8 [float8_e4m3fn, float8_e5m2]
  - &no-float8 {call: [onnx.Gather, onnx.GatherElements, onnx.GatherND], dtype: *float8}
  - &no-openvino-complex {call: [openvino.Gather, openvino.GatherElements, openvino.GatherND], dtype: [complex64, complex128]}
  - &no-where {op: onnx.Where, dtype: *float8}
  - &no-select {op: openvino.Select, dtype: [complex64, complex128]}
  - &gather
    inputs:
      data: {shape: [6, 3], dtype: $dtype, values: $values, constant: $constant.data}
      indices: {shape: $call.indices, dtype: int64, constant: $constant.indices}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
  - &select
    inputs:
      condition: {dtype: bool, values: $mask.values, shape: [20], constant: $constant.condition}
      x: {shape: [20], dtype: $dtype, values: $values, constant: $constant.data}
      y: {shape: [20], dtype: $dtype, values: $values, constant: $constant.data}
    steps: [{op: $op, args: [condition, x, y]}]
  - &masks  # between them they take, and leave, every element of each branch
    - &even {id: even, values: [1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0]}
    - {id: odd, values: [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1]}

cases:
  - name: gather
    description: Ordinary values, then limits, -0.0, subnormals, infinities, NaN and what no narrower dtype holds.
    <<: *gather
    matrix:
      call: *calls
      dtype: *dtypes
      values: [distinct, extremes]
      constant: [{id: none, data: false, indices: false}]
      exclude: [*no-float8, *no-openvino-complex, {dtype: bool, values: extremes}]

  - name: folded-gather
    description: Extreme values in a constant table, which may be stored in another type.
    <<: *gather
    combine: pairwise
    matrix:
      call: *calls
      dtype: [bool, int32, int64, float16, bfloat16, float32, float64]
      values: [extremes]
      constant: [{id: data, data: true}, {id: all, data: true, indices: true}]
    standard_rows: [{dtype: float32}, {call: jax.numpy.take_along_axis, constant: all}]

  - name: regular-constants
    description: A constant that is nearly a count or one repeated value, which a compiler may store as such.
    matrix:
      call:
        - {id: jax.numpy.take, op: jax.numpy.take, args: [table, indices]}
        - {id: onnx.Gather, op: onnx.Gather, args: [table, indices]}
        - {id: openvino.Select, op: openvino.Select, args: [condition, table, other]}
      table:
        - {id: count-from-minus-zero, values: [-0.0, 1, 2, 3]}
        - {id: nearly-a-count, values: [0, 1, 2.0000002, 3]}
        - {id: both-zeros, values: [0.0, -0.0, 0.0, 0.0]}
        - {id: nearly-zeros, values: [0, 1e-30, 0, 0]}
        - {id: nearly-ones, values: [1, 1, 1.0000001, 1]}
    standard_rows: [{call: onnx.Gather}, {table: count-from-minus-zero}]
    inputs:
      table: {dtype: float32, values: $table.values, constant: true}
      indices: {dtype: int32, values: [3, 0, 2, 1]}
      condition: {dtype: bool, values: [1, 1, 1, 0]}
      other: {shape: [4], dtype: float32}
    steps: [{op: $call.op, args: $call.args}]

  - name: constant-gather
    description: Every dtype with every subset of constants.
    tier: full
    <<: *gather
    matrix:
      call: *calls
      dtype: *dtypes
      values: [distinct, extremes]
      constant: [{id: data, data: true}, {id: indices, indices: true}, {id: all, data: true, indices: true}]
      exclude:
        - *no-float8
        - *no-openvino-complex
        - {dtype: [bool, int32, int64, float16, bfloat16, float32, float64], values: extremes, constant: [data, all]}
        - {dtype: bool, values: extremes}
        - {dtype: bool, constant: [data, all]}

  - name: select
    description: A select by arithmetic fails on NaN or infinity in the branch that it leaves, and loses -0.0.
    <<: *select
    matrix:
      op: *selects
      dtype: *dtypes
      values: [distinct, extremes]
      mask: *masks
      constant: [{id: none, data: false, condition: false}]
      exclude: [*no-where, *no-select, {dtype: bool, values: extremes}]

  - name: folded-select
    description: Extreme values in constant branches.
    <<: *select
    matrix:
      op: *selects
      dtype: [int32, int64, float16, float32, float64]
      values: [extremes]
      mask: *masks
      constant: [{id: branches, data: true}, {id: all, data: true, condition: true}]
      exclude: [{constant: all, mask: odd}]
    standard_rows:
      - {op: [jax.lax.select_n, onnx.Where, openvino.Select], dtype: float32}
      - {dtype: float32, constant: all}
      - {op: jax.numpy.where, dtype: int64, constant: branches}

  - name: constant-select
    description: Ordinary values of every dtype with constants.
    tier: full
    <<: *select
    matrix:
      op: *selects
      dtype: *dtypes
      values: [distinct]
      mask: [*even]
      constant: [{id: condition, condition: true}, {id: branches, data: true}, {id: all, data: true, condition: true}]
      exclude: [*no-where, *no-select]
