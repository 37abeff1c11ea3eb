description: vmap over more rows than an 8-bit index can count. A batching rule or XLA joins each row's number to its indices.

definitions:
  - &points {offset_dims: [], collapsed_slice_dims: [0], start_index_map: [0]}
  - &calls
    - {id: jax.lax.gather, op: jax.lax.gather, indices: [$width.rows, 2, 1], attrs: {dimension_numbers: *points, slice_sizes: [1], mode: clip}}
    - {id: jax.lax.dynamic_slice, op: jax.lax.dynamic_slice, indices: [$width.rows], attrs: {slice_sizes: [2]}}
    - {id: jax.numpy.take, op: jax.numpy.take, indices: [$width.rows, 2], attrs: {axis: 0, mode: clip}}
    - {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, indices: [$width.rows, 2], attrs: {axis: 0}}
    - {id: jax.numpy.index, op: jax.numpy.index, indices: [$width.rows], attrs: {subscript: "x[i]"}}
  - &mapped
    inputs:
      data: {shape: $side.shape, dtype: float32, constant: $constant}
      indices: {shape: $call.indices, dtype: $width.dtype, constant: $constant}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs, vmap: [$side.axis, 0]}]
  - &first {id: first, shape: [$width.rows, 5], axis: 0}

cases:
  - name: rows
    description: Each of JAX's gathers, with data and indices mapped together.
    <<: *mapped
    matrix:
      call: *calls
      width: [{id: int8, dtype: int8, rows: 130}, {id: uint8, dtype: uint8, rows: 260}]
      side: [*first]
      constant: [false]

  - name: at-the-limit
    description: Counts of rows around the dtype's limit, with the data mapped on either axis or not at all, and folded.
    tier: full
    <<: *mapped
    matrix:
      call: *calls
      width:
        - {id: int8-128, dtype: int8, rows: 128}
        - {id: int8-129, dtype: int8, rows: 129}
        - {id: uint8-256, dtype: uint8, rows: 256}
        - {id: uint8-257, dtype: uint8, rows: 257}
        - {id: int32-257, dtype: int32, rows: 257}
      side: [*first, {id: last, shape: [5, $width.rows], axis: 1}, {id: shared, shape: [5], axis: null}]
      constant: [false, true]

  - name: selects
    description: A scalar choice for each row, which vmap broadcasts.
    op: jax.lax.select_n
    inputs:
      which: {shape: [130], dtype: int8}
      cases: {count: 3, shape: [130, 2], dtype: float32}
    vmap: [0, 0, 0, 0]
