description: Point gathers through every order of start_index_map. From rank 3 on, an order can differ from its inverse.

definitions:
  - &orders
    - {id: "0", map: [0], axes: [0], ones: [1], unequal: [5], equal: [4], indices: [16, 1]}
    - {id: "01", map: [0, 1], <<: &matrix {axes: [0, 1], ones: [1, 1], unequal: [3, 5], equal: [4, 4], indices: [32, 2]}}
    - {id: "10", map: [1, 0], <<: *matrix}
    - {id: "012", map: [0, 1, 2], <<: &cube {axes: [0, 1, 2], ones: [1, 1, 1], unequal: [3, 5, 7], equal: [4, 4, 4], indices: [48, 3]}}
    - {id: "021", map: [0, 2, 1], <<: *cube}
    - {id: "102", map: [1, 0, 2], <<: *cube}
    - {id: "120", map: [1, 2, 0], <<: *cube}
    - {id: "201", map: [2, 0, 1], <<: *cube}
    - {id: "210", map: [2, 1, 0], <<: *cube}

cases:
  - name: points
    description: Starts in range, negative and too large, in each mode that defines them.
    op: jax.lax.gather
    matrix:
      order: *orders
      mode: [clip, fill, promise_in_bounds]
      values: [in_range, negative, out_of_range]
      exclude: [{mode: promise_in_bounds, values: [negative, out_of_range]}]
    inputs:
      operand: {shape: $order.unequal, dtype: float32}
      start_indices: {shape: $order.indices, dtype: int32, values: $values}
    attrs: &points
      dimension_numbers: {offset_dims: [], collapsed_slice_dims: $order.axes, start_index_map: $order.map}
      slice_sizes: $order.ones
      mode: $mode

  - name: equal-axes
    description: The same on axes of one size, where a wrong order breaks no bound, and with constants.
    tier: full
    op: jax.lax.gather
    matrix:
      order: *orders
      mode: [clip, fill]
      values: [in_range, out_of_range]
      constant: [{id: none}, {id: indices, indices: true}, {id: all, operand: true, indices: true}]
    inputs:
      operand: {shape: $order.equal, dtype: float32, constant: $constant.operand}
      start_indices: {shape: $order.indices, dtype: int32, values: $values, constant: $constant.indices}
    attrs: *points
