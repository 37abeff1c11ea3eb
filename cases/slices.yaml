description: Gathers of whole slices along one axis, by axis, by the indices' rank and by batch dims.

definitions:
  - &subsets [{id: none}, {id: data, data: true}, {id: indices, indices: true}, {id: all, data: true, indices: true}]
  - &ops [jax.numpy.take, onnx.Gather, openvino.Gather]
  - &ends [{id: none}, {id: all, data: true, indices: true}]
  - &slices
    inputs:
      data: {shape: $data, dtype: float32, constant: $constant.data}
      indices: {shape: $indices, dtype: int32, values: $values, constant: $constant.indices}
    steps: [{op: $op, args: [data, indices], attrs: {axis: $axis}}]
  - &folded-once {constant: all, values: in_range}

cases:
  - name: axes
    description: Every axis, counted from both ends, with indices of rank 0 to 2.
    <<: *slices
    matrix:
      op: *ops
      data: [[3, 4, 5]]
      axis: [0, 1, 2, -1, -2, -3]
      indices: [[], [6], [2, 3]]
      values: [in_range, negative]
      constant: *ends
      exclude: [*folded-once, {constant: all, axis: [0, 1, 2, -3]}]
    standard_rows:
      - {op: onnx.Gather, axis: [0, 1, -3], indices: [2, 3]}
      - {op: openvino.Gather, axis: 2, indices: [2, 3]}
      - {op: jax.numpy.take, axis: -1, indices: [], constant: all}
      - {op: jax.numpy.take, axis: -2, indices: [2, 3], constant: none}

  - name: ones
    description: A size of 1 on each axis, where a gather looks like a reshape, a broadcast or nothing.
    <<: *slices
    combine: pairwise
    matrix:
      op: *ops
      data: [[1, 4, 3], [2, 1, 3], [2, 4, 1], [1, 4, 1], [1, 1, 1]]
      axis: [1]
      indices: [[], [1], [1, 1], [3], [1, 3], [3, 1]]
      values: [negative]
      constant: *subsets
    standard_rows:
      - {data: [1, 4, 1], indices: [3, 1]}
      - {op: jax.numpy.take, data: [[2, 4, 1], [1, 1, 1]], indices: [[], [3]]}
      - {op: [onnx.Gather, openvino.Gather], indices: [[1], [1, 1], [1, 3]], constant: none}

  - name: one-position
    description: An axis of size 1 still has indices that are out of range.
    <<: *slices
    matrix: {op: [jax.numpy.take, openvino.Gather], data: [[1], [2, 1]], axis: [-1], indices: [[1], [4]], values: [out_of_range], constant: *subsets}
    standard_rows:
      - {op: openvino.Gather, data: [2, 1], indices: [1], constant: [none, indices, all]}
      - {op: openvino.Gather, data: [2, 1], indices: [4], constant: data}

  - name: repeat
    description: Several indices into an axis of size 1 repeat it, as exporters write `expand`.
    <<: *slices
    matrix: {op: *ops, data: [[2, 1, 3]], axis: [1], indices: [[4]], values: [in_range], constant: [{id: none}, {id: indices, data: false, indices: true}]}

  - name: high-rank
    description: Results of rank 6 and 7, past the loops that kernels write out.
    <<: *slices
    matrix: {op: *ops, data: [[2, 3, 2, 4, 3]], axis: [1, -1], indices: [[3, 2], [2, 1, 3]], values: [negative], constant: [{id: none, data: false, indices: false}]}
    standard_rows:
      - {op: [jax.numpy.take, openvino.Gather], axis: -1, indices: [3, 2]}
      - {op: onnx.Gather, axis: 1, indices: [2, 1, 3]}

  - name: flattened
    description: Without an axis, `take` reads the flattened array.
    op: jax.numpy.take
    matrix: {data: [[], [3, 4], [2, 1, 3]], indices: [[], [4, 4]], mode: [fill, wrap], values: [in_range, out_of_range]}
    standard_rows:
      - {data: [], indices: []}
      - {data: [3, 4], indices: [], mode: wrap}
      - {data: [2, 1, 3], indices: [4, 4], mode: wrap}
    inputs:
      a: {shape: $data, dtype: float32}
      indices: {shape: $indices, dtype: int32, values: $values}
    attrs: {mode: $mode}

  - name: batch-dims
    description: Batch dims next to the axis or apart from it, counted from either end of the indices.
    op: openvino.Gather
    matrix:
      form:
        - {id: 1-adjacent, indices: [2, 6], axis: 1, batch_dims: 1}
        - {id: 1-apart, indices: [2, 6], axis: 3, batch_dims: 1}
        - {id: 1-scalars, indices: [2], axis: 2, batch_dims: 1}
        - {id: 1-negative, indices: [2, 6], axis: -2, batch_dims: -1}
        - {id: 2-adjacent, indices: [2, 3, 6], axis: 2, batch_dims: 2}
        - {id: 2-apart, indices: [2, 3, 2, 2], axis: -1, batch_dims: 2}
        - {id: 2-negative, indices: [2, 3, 6], axis: 2, batch_dims: -1}
        - {id: 0-negative, indices: [2, 3], axis: 1, batch_dims: -2}
      values: [in_range, negative, out_of_range]
      constant: *ends
      exclude: [{constant: all, values: [in_range, negative]}]
    standard_rows: [{constant: none}, {form: [1-apart, 2-negative]}]
    inputs:
      data: {shape: [2, 3, 5, 4], dtype: float32, constant: $constant.data}
      indices: {shape: $form.indices, dtype: int32, values: $values, constant: $constant.indices}
    attrs: {axis: $form.axis, batch_dims: $form.batch_dims}

  - name: batch-dims-of-one
    description: A size of 1 on the batch axes or beside them, as when a model serves one request.
    op: openvino.Gather
    matrix:
      form:
        - {id: batch, data: [1, 5, 3], indices: [1, 4], axis: 1, batch_dims: 1}
        - {id: batch-last-axis, data: [1, 7], indices: [1, 4], axis: -1, batch_dims: 1}
        - {id: batch-apart, data: [1, 3, 5], indices: [1, 4], axis: 2, batch_dims: 1}
        - {id: both-batches, data: [1, 1, 5], indices: [1, 1], axis: 2, batch_dims: 2}
        - {id: first-batch, data: [1, 3, 5], indices: [1, 3, 4], axis: 2, batch_dims: 2}
        - {id: second-batch, data: [3, 1, 5], indices: [3, 1, 4], axis: 2, batch_dims: 2}
        - {id: gathered-axis, data: [3, 1], indices: [3, 1], axis: 1, batch_dims: 1}
      way: [{id: static}, {id: dynamic, dynamic: true}, {id: constant-indices, constant: true}]
    standard_rows:
      - {form: [batch, batch-last-axis, both-batches], way: static}
      - {form: [batch-apart, first-batch, second-batch], way: dynamic}
      - {form: gathered-axis, way: constant-indices}
    inputs:
      data: {shape: $form.data, dtype: float32, dynamic: $way.dynamic}
      indices: {shape: $form.indices, dtype: int32, values: negative, <<: $way}
    attrs: {axis: $form.axis, batch_dims: $form.batch_dims}

  - name: all-ones
    description: Every placement of size 1, on every axis, with every subset of constants.
    tier: full
    <<: *slices
    matrix:
      op: *ops
      data: [[1, 4, 3], [2, 1, 3], [2, 4, 1], [1, 1, 3], [1, 4, 1], [2, 1, 1], [1, 1, 1]]
      axis: [0, -2, 2]
      indices: [[], [1], [1, 1], [3], [3, 1]]
      values: [negative]
      constant: *subsets
