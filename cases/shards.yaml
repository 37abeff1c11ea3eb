description: >
  Windows and indices that cross the borders of shards. `jax:shards=N` cuts the first axis of the data and of the
  result, so that axis takes each role in turn. It is long, since XLA would rather copy a table that is smaller than
  the result. On other targets these are ordinary gathers.

definitions:
  - &rows {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0]}
  - &roles
    - {id: collapsed, indices: [16, 1], numbers: *rows, sizes: [1, 3]}
    - {id: point, indices: [32, 2], numbers: {offset_dims: [], collapsed_slice_dims: [0, 1], start_index_map: [1, 0]}, sizes: [1, 1]}
    - {id: window, indices: [2, 1], numbers: {offset_dims: [0, 2], collapsed_slice_dims: [], start_index_map: [0]}, sizes: [53, 3]}
    - {id: whole, indices: [16, 1], numbers: {offset_dims: [0], collapsed_slice_dims: [1], start_index_map: [1]}, sizes: [$n, 1]}
    - {id: cut, indices: [16, 1], numbers: {offset_dims: [0], collapsed_slice_dims: [1], start_index_map: [1]}, sizes: [53, 1]}
    - {id: batching, indices: [$n, 2, 1], numbers: {offset_dims: [], collapsed_slice_dims: [1], start_index_map: [1], operand_batching_dims: [0], start_indices_batching_dims: [0]}, sizes: [1, 1]}
  - &role
    op: jax.lax.gather
    inputs:
      operand: {shape: [$n, 3], dtype: $data.dtype, values: $data.values}
      start_indices: {shape: $role.indices, dtype: $index, values: $values}
    attrs: {dimension_numbers: $role.numbers, slice_sizes: $role.sizes, mode: $mode}
  - &floats {id: float32, dtype: float32, values: distinct}
  - &one-window
    - {id: jax.lax.dynamic_slice, op: jax.lax.dynamic_slice, start: [], attrs: {slice_sizes: [$size]}}
    - {id: jax.lax.gather, op: jax.lax.gather, start: [1], attrs: {dimension_numbers: {offset_dims: [0], collapsed_slice_dims: [], start_index_map: [0]}, slice_sizes: [$size], mode: clip}}
  - &window
    inputs:
      data: {shape: [$n], dtype: float32}
      start: {shape: $call.start, dtype: $index, values: $start}
    steps: [{op: $call.op, args: [data, start], attrs: $call.attrs}]

cases:
  - name: roles
    description: The first axis indexed, windowed, copied or batched, with a length that the shards divide and one that they don't.
    <<: *role
    matrix: {role: *roles, n: [100, 101], data: [*floats], index: [int32], mode: [clip], values: [in_range, out_of_range]}

  - name: one-window
    description: A single window, shorter or longer than a shard, at starts before, on and past each border.
    <<: *window
    matrix: {call: *one-window, n: [12], size: [1, 4, 8], index: [int32], start: [-13, -2, 0, 3, 4, 5, 6, 9, 12]}

  - name: index-dtypes
    description: Each shard compares the indices with its own bounds, in their dtype.
    <<: *role
    matrix:
      role: &looked-up [{id: collapsed, indices: [16, 1], numbers: *rows, sizes: [1, 3]}]
      n: [102]
      data: [*floats]
      index: [int8, int16, int64, uint8, uint16, uint32, uint64]
      mode: [clip]
      values: [in_range, out_of_range]

  - name: data-dtypes
    description: The shards' parts of a result are added up, which must change no element.
    <<: *role
    matrix:
      role: *looked-up
      n: [98]
      data:
        - {id: bool, dtype: bool}
        - {id: int8, dtype: int8, values: extremes}
        - {id: float8_e5m2, dtype: float8_e5m2, values: extremes}
        - {id: bfloat16, dtype: bfloat16, values: extremes}
        - {id: float32, dtype: float32, values: extremes}
        - {id: complex64, dtype: complex64}
      index: [int32]
      mode: [clip]
    inputs:
      operand: {shape: [$n, 3], dtype: $data.dtype, values: $data.values}
      start_indices: {shape: [10, 1], dtype: $index, values: [97, 0, 49, 1, 48, 2, 96, 3, 50, 4]}

  - name: all-roles
    description: Each role in both modes, with more index dtypes and an axis longer than 8 bits can count.
    tier: full
    <<: *role
    matrix: {role: *roles, n: [55, 104, 301], data: [*floats], index: [int32, int64, uint8, uint32], mode: [clip, fill], values: [in_range, out_of_range]}

  - name: all-windows
    description: A single window of each size, also on an axis that the shards don't divide.
    tier: full
    <<: *window
    matrix: {call: *one-window, n: [11, 16], size: [1, 2, 5, 6, 10, 11], index: [int32, uint8, int64], start: [0, 1, 5, 6, 8, 10, 100]}
