description: Many indices at once, with the edges of each axis among ordinary ones, in every mode and index dtype.

definitions:
  - &subsets [{id: none}, {id: data, data: true}, {id: indices, indices: true}, {id: all, data: true, indices: true}]
  - &windows {offset_dims: [1, 2], collapsed_slice_dims: [], start_index_map: [1, 0]}
  - &total  # every index has an answer
    - {id: jax.lax.gather-clip, op: jax.lax.gather, indices: [32, 2], attrs: {dimension_numbers: *windows, slice_sizes: [2, 3], mode: clip}}
    - {id: jax.lax.gather-fill, op: jax.lax.gather, indices: [32, 2], attrs: {dimension_numbers: *windows, slice_sizes: [2, 3], mode: fill}}
    - {id: stablehlo.gather, op: stablehlo.gather, indices: [32, 2], attrs: {dimension_numbers: {<<: *windows, index_vector_dim: 1}, slice_sizes: [2, 3]}}
    - {id: jax.numpy.take-clip, op: jax.numpy.take, indices: [19], attrs: {axis: 1, mode: clip}}
    - {id: jax.numpy.take-fill, op: jax.numpy.take, indices: [19], attrs: {axis: 1, mode: fill}}
    - {id: jax.numpy.take-wrap, op: jax.numpy.take, indices: [19], attrs: {axis: 1, mode: wrap}}
    - {id: jax.numpy.take_along_axis-clip, op: jax.numpy.take_along_axis, indices: [4, 5], attrs: {axis: 1, mode: clip}}
    - {id: jax.numpy.take_along_axis-fill, op: jax.numpy.take_along_axis, indices: [4, 5], attrs: {axis: 1, mode: fill}}
    - {id: openvino.Gather, op: openvino.Gather, indices: [19], attrs: {axis: 1}}
  - &edges
    inputs:
      data: {shape: [4, 7], dtype: float32, constant: $constant.data}
      indices: {shape: $call.indices, dtype: $index_dtype, values: $values, constant: $constant.indices}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
  - &patterns [in_range, negative, out_of_range, dtype_limits]
  - &unsigned {index_dtype: [uint8, uint16, uint32, uint64], values: negative}

cases:
  - name: common
    description: int32 and int64 indices, with every subset of the inputs constant.
    <<: *edges
    matrix:
      call: *total
      constant: *subsets
      index_dtype: [int32, int64]
      values: *patterns
      exclude: [{constant: [indices, all], values: [in_range, negative, dtype_limits]}]
    standard_rows:
      - {call: [jax.numpy.take-wrap, jax.numpy.take_along_axis-clip], constant: none}
      - {call: [jax.lax.gather-clip, stablehlo.gather, jax.numpy.take-clip, jax.numpy.take-fill, jax.numpy.take_along_axis-fill], constant: none, index_dtype: int64}
      - {call: [jax.lax.gather-fill, jax.numpy.take-wrap, openvino.Gather], constant: all, index_dtype: int64}

  - name: narrow-or-unsigned
    description: The other index dtypes, in the kernel and in the constant folder.
    <<: *edges
    matrix:
      call: *total
      constant: [{id: none}, {id: all, data: true, indices: true}]
      index_dtype: [int8, int16, uint8, uint16, uint32, uint64]
      values: *patterns
      exclude: [*unsigned, {constant: all, values: [in_range, negative, out_of_range]}, {constant: all, index_dtype: [int16, uint16]}]
    standard_rows:
      - {call: jax.lax.gather-clip, constant: none, index_dtype: uint8}
      - {call: [jax.lax.gather-fill, jax.numpy.take-wrap], constant: none, index_dtype: int8}
      - {call: [stablehlo.gather, jax.numpy.take-clip, jax.numpy.take-fill, jax.numpy.take_along_axis-fill, openvino.Gather], constant: none, index_dtype: uint32}
      - {call: [stablehlo.gather, jax.numpy.take-clip, openvino.Gather], constant: all, index_dtype: uint64}
      - {call: jax.numpy.take_along_axis-clip, constant: none, index_dtype: [uint32, uint64]}

  - name: half-constant
    description: The other index dtypes, with one input constant.
    tier: full
    <<: *edges
    matrix:
      call: *total
      constant: [{id: data, data: true}, {id: indices, indices: true}]
      index_dtype: [int8, int16, uint8, uint16, uint32, uint64]
      values: *patterns
      exclude: [*unsigned]

  - name: wrapped
    description: Ops that wrap a negative index and have no answer out of range.
    <<: *edges
    matrix:
      call:
        - {id: onnx.Gather, op: onnx.Gather, indices: [19], attrs: {axis: 1}}
        - {id: onnx.GatherElements, op: onnx.GatherElements, indices: [4, 5], attrs: {axis: 1}}
        - {id: onnx.GatherND, op: onnx.GatherND, indices: [19, 2]}
        - {id: openvino.GatherElements, op: openvino.GatherElements, indices: [4, 5], attrs: {axis: 1}}
        - {id: openvino.GatherND, op: openvino.GatherND, indices: [19, 2]}
      constant: *subsets
      index_dtype: [int32, int64]
      values: [in_range, negative]
      exclude: [{call: onnx.GatherND, index_dtype: int32}, {constant: [indices, all], values: in_range}]
    standard_rows: [{constant: none, index_dtype: int64}]

  - name: refused
    description: One bad index among good ones is still an error, wherever it stands.
    matrix:
      call:
        - {id: onnx.Gather, op: onnx.Gather, indices: [4], attrs: {axis: 1}}
        - {id: onnx.GatherElements, op: onnx.GatherElements, indices: [2, 2], attrs: {axis: 1}}
        - {id: onnx.GatherND, op: onnx.GatherND, indices: [2, 2]}
      indices: [[0, 3, 1, 2], [0, 1, 2, 3], [0, -4, 1, 2], [0, 1, 2, -4]]
    inputs:
      data: {shape: [6, 3], dtype: float32}
      indices: {shape: $call.indices, dtype: int64, values: $indices}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
    expect: {reject: index-range}
