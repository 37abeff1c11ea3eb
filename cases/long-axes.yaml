description: An index dtype too narrow to count the axis, the flat offset, the batch or the list of cases.

definitions:
  - &subsets [{id: none}, {id: data, data: true}, {id: indices, indices: true}, {id: all, data: true, indices: true}]
  - &rows {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0]}
  - &batched {offset_dims: [], collapsed_slice_dims: [1], start_index_map: [1], operand_batching_dims: [0], start_indices_batching_dims: [0]}
  - &widths
    - {id: int8, dtype: int8, n: 300}
    - {id: uint8, dtype: uint8, n: 300}
    - {id: int16, dtype: int16, n: 33000}
    - {id: uint16, dtype: uint16, n: 66000}
  - &long
    inputs:
      data: {shape: $call.data, dtype: float32, constant: $constant.data}
      indices: {shape: $call.indices, dtype: $width.dtype, values: $values, constant: $constant.indices}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
  - &along-the-axis
    - {id: jax.lax.gather-clip, op: jax.lax.gather, data: [$width.n, 2], indices: [16, 1], attrs: {dimension_numbers: *rows, slice_sizes: [1, 2], mode: clip}}
    - {id: jax.lax.gather-fill, op: jax.lax.gather, data: [$width.n, 2], indices: [16, 1], attrs: {dimension_numbers: *rows, slice_sizes: [1, 2], mode: fill}}
    - {id: stablehlo.gather, op: stablehlo.gather, data: [$width.n, 2], indices: [16], attrs: {dimension_numbers: {<<: *rows, index_vector_dim: 1}, slice_sizes: [1, 2]}}
    - {id: jax.numpy.take-fill, op: jax.numpy.take, data: [$width.n, 2], indices: [16], attrs: {axis: 0}}
    - {id: jax.numpy.take-clip, op: jax.numpy.take, data: [$width.n, 2], indices: [16], attrs: {axis: 0, mode: clip}}
    - {id: jax.numpy.take-wrap, op: jax.numpy.take, data: [$width.n, 2], indices: [16], attrs: {axis: 0, mode: wrap}}
    - {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, data: [$width.n, 2], indices: [8, 2], attrs: {axis: 0}}
    - {id: openvino.Gather, op: openvino.Gather, data: [$width.n, 2], indices: [16]}
  - &ends [{id: none}, {id: all, data: true, indices: true}]

cases:
  - name: axis
    description: The axis's length doesn't fit the index dtype, so neither do its bound nor a wrapped index.
    <<: *long
    matrix:
      call: *along-the-axis
      width: *widths
      constant: *subsets
      values: [in_range, negative, dtype_limits]
      exclude:
        - {width: [uint8, uint16], values: negative}
        - {constant: [indices, all], values: [in_range, negative]}
        - {width: [int16, uint16], constant: [data, indices, all]}
    standard_rows:
      - {call: [jax.lax.gather-clip, jax.lax.gather-fill, stablehlo.gather, jax.numpy.take-fill, jax.numpy.take-clip, jax.numpy.take-wrap], width: int8, constant: none}
      - {call: jax.numpy.take_along_axis, width: int8, constant: all}
      - {call: openvino.Gather, width: [uint8, int16], constant: none}

  - name: axis-at-the-limit
    description: The axis ends just before or just past the last position that the dtype can name.
    <<: *long
    tier: full
    matrix:
      call: *along-the-axis
      width:
        - {id: int8-127, dtype: int8, n: 127}
        - {id: int8-129, dtype: int8, n: 129}
        - {id: uint8-255, dtype: uint8, n: 255}
        - {id: uint8-257, dtype: uint8, n: 257}
      constant: *subsets
      values: [out_of_range, dtype_limits]

  - name: axis-of-all-values
    description: The dtype names every position, but can't hold the axis's length.
    <<: *long
    matrix:
      call: *along-the-axis
      width: [{id: int8, dtype: int8, n: 128}, {id: uint8, dtype: uint8, n: 256}]
      constant: [{id: none, data: false, indices: false}]
      values: [in_range, dtype_limits]
    standard_rows:
      - {call: [jax.lax.gather-clip, jax.lax.gather-fill, stablehlo.gather, jax.numpy.take-fill, jax.numpy.take-clip, jax.numpy.take_along_axis, openvino.Gather], width: uint8}
      - {call: jax.numpy.take-wrap, width: int8}

  - name: offset
    description: Each component of a tuple fits the dtype, and the flat offset doesn't.
    op: openvino.GatherND
    matrix: {width: *widths, constant: *ends, values: [in_range, negative], exclude: [{width: [uint8, uint16], values: negative}]}
    standard_rows: [{width: int8, constant: none}, {width: [uint8, int16, uint16], constant: all, values: in_range}]
    inputs:
      data: {shape: [300, 250], dtype: float32, constant: $constant.data}
      indices: {shape: [9, 2], dtype: $width.dtype, values: $values, constant: $constant.indices}

  - name: batch
    description: The indices are small, but a position in the batch doesn't fit their dtype.
    <<: *long
    matrix:
      call:
        - {id: jax.lax.gather-clip, op: jax.lax.gather, data: [$width.n, 3], indices: [$width.n, 1], attrs: {dimension_numbers: *batched, slice_sizes: [1, 1], mode: clip}}
        - {id: jax.lax.gather-fill, op: jax.lax.gather, data: [$width.n, 3], indices: [$width.n, 1], attrs: {dimension_numbers: *batched, slice_sizes: [1, 1], mode: fill}}
        - {id: stablehlo.gather, op: stablehlo.gather, data: [$width.n, 3], indices: [$width.n], attrs: {dimension_numbers: {<<: *batched, index_vector_dim: 1}, slice_sizes: [1, 1]}}
        - {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, data: [$width.n, 3], indices: [$width.n, 2], attrs: {axis: 1}}
        - {id: openvino.Gather, op: openvino.Gather, data: [$width.n, 3], indices: [$width.n, 2], attrs: {axis: 1, batch_dims: 1}}
        - {id: openvino.GatherND, op: openvino.GatherND, data: [$width.n, 3], indices: [$width.n, 1], attrs: {batch_dims: 1}}
      width: *widths
      constant: *subsets
      values: [in_range]
      exclude: [{width: [int16, uint16], constant: [data, indices, all]}]
    standard_rows:
      - {call: [jax.lax.gather-clip, stablehlo.gather, jax.numpy.take_along_axis, openvino.Gather, openvino.GatherND], width: uint8, constant: none}
      - {call: jax.lax.gather-fill, width: int8, constant: none}

  - name: cases
    description: More cases than `which` can name. The later ones must never be chosen.
    op: jax.lax.select_n
    matrix:
      width: [{id: int8-128, dtype: int8, n: 128}, {id: int8-130, dtype: int8, n: 130}, {id: uint8-260, dtype: uint8, n: 260}]
      which: [[], [12]]
    standard_rows: [{width: int8-128, which: []}, {width: [int8-130, uint8-260], which: [12]}]
    inputs:
      which: {shape: $which, dtype: $width.dtype}
      cases: {count: $width.n, shape: [12], dtype: float32}
