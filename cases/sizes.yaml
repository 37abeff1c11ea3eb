description: Sizes around the widths of vector units, and large enough to be split between threads.

definitions:
  - &rows {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0]}
  - &calls
    - {id: jax.lax.gather, op: jax.lax.gather, indices: [$size.count, 1], attrs: {dimension_numbers: *rows, slice_sizes: [1, $size.width], mode: fill}}
    - {id: stablehlo.gather, op: stablehlo.gather, indices: [$size.count], attrs: {dimension_numbers: {<<: *rows, index_vector_dim: 1}, slice_sizes: [1, $size.width]}}
    - {id: jax.numpy.take, op: jax.numpy.take, indices: [$size.count], attrs: {axis: 0}}
    - {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, indices: [$size.count, $size.width], attrs: {axis: 0}}
    - {id: onnx.Gather, op: onnx.Gather, indices: [$size.count], attrs: {axis: 0}}
    - {id: onnx.GatherElements, op: onnx.GatherElements, indices: [$size.count, $size.width], attrs: {axis: 0}}
    - {id: onnx.GatherND, op: onnx.GatherND, indices: [$size.count, 1]}
    - {id: openvino.Gather, op: openvino.Gather, indices: [$size.count]}
    - {id: openvino.GatherElements, op: openvino.GatherElements, indices: [$size.count, $size.width]}
    - {id: openvino.GatherND, op: openvino.GatherND, indices: [$size.count, 1]}
  - &sized
    inputs:
      data: {shape: [$size.rows, $size.width], dtype: $dtype}
      indices: {shape: $call.indices, dtype: int64, values: negative}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
  - &last-axis
    op: openvino.Gather
    inputs:
      data: {shape: [3, 11, $after], dtype: $dtype, dynamic: $dynamic}
      indices: {shape: [$count], dtype: int32, values: $values, dynamic: $dynamic}
    attrs: {axis: 1}

cases:
  - name: gather
    description: Many narrow slices, a few wide ones, and enough of both for threads and for offsets past 2^16.
    <<: *sized
    matrix:
      call: *calls
      size:
        - {id: many-indices, rows: 50, count: 67, width: 1}
        - {id: wide-slices, rows: 5, count: 3, width: 131}
        - {id: threads, rows: 4099, count: 2053, width: 33}
      dtype: [float32]
    standard_rows:
      - {size: threads}
      - {call: [stablehlo.gather, onnx.GatherND, openvino.Gather, openvino.GatherND], size: wide-slices}
      - {call: onnx.GatherElements, size: many-indices}

  - name: lanes
    description: Counts on both sides of 8, 16 and 32 lanes, for elements of 1, 2 and 4 bytes.
    <<: *last-axis
    combine: pairwise
    matrix: {count: [3, 7, 8, 9, 16, 17, 33, 65], after: [1, 2, 5], dtype: [int8, float16, float32], dynamic: [false, true], values: [negative, out_of_range]}
    standard_rows: [{dynamic: true}, {count: 7, after: 1}]

  - name: select
    description: Lengths with a tail after whole vectors, and one for threads.
    matrix:
      op: [jax.lax.select_n, jax.numpy.where, onnx.Where, openvino.Select]
      size: [{id: bytes, shape: [67], dtype: uint8}, {id: words, shape: [5, 131], dtype: float32}, {id: threads, shape: [263, 257], dtype: float32}]
    standard_rows: [{op: jax.numpy.where}, {size: threads}]
    inputs:
      condition: {shape: $size.shape, dtype: bool}
      x: {shape: $size.shape, dtype: $size.dtype}
      y: {shape: $size.shape, dtype: $size.dtype}
    steps: [{op: $op, args: [condition, x, y]}]

  - name: past-float32
    description: Positions above 2^24, which an index held as float32 would round.
    matrix: {op: [jax.numpy.take, onnx.Gather, onnx.GatherElements]}
    tier: full
    inputs:
      data: {shape: [16777259], dtype: int8}
      indices: {dtype: int32, values: [16777217, 16777219, 16777257, -2, 1]}
    steps: [{op: $op, args: [data, indices], attrs: {axis: 0}}]

  - name: all-lanes
    description: The whole cross of counts, slice widths and element sizes.
    tier: full
    <<: *last-axis
    matrix: {count: [1, 2, 4, 5, 15, 31, 32, 63, 64, 129], after: [1, 2, 3, 4, 8, 9, 16, 17], dtype: [int8, float16, float32], dynamic: [false, true], values: [out_of_range]}

  - name: more-gathers
    description: The same kinds of size for other element sizes.
    tier: full
    <<: *sized
    matrix:
      call: *calls
      size:
        - {id: many-indices, rows: 50, count: 259, width: 1}
        - {id: wide-slices, rows: 5, count: 3, width: 1031}
        - {id: threads, rows: 1021, count: 4099, width: 67}
      dtype: [uint8, float16, int32]
