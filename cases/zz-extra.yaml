description: Crossings that the other files leave to chance, each for every op that can show a fault there.

definitions:
  - &middle {offset_dims: [0, 2], collapsed_slice_dims: [1], start_index_map: [1]}
  - &lax {id: jax.lax.gather, op: jax.lax.gather, data: [2, 3, 4], indices: [5, 1], attrs: {dimension_numbers: *middle, slice_sizes: [2, 1, 4], mode: fill, fill_value: -7}}
  - &hlo {id: stablehlo.gather, op: stablehlo.gather, data: [2, 3, 4], indices: [5], attrs: {dimension_numbers: {<<: *middle, index_vector_dim: 1}, slice_sizes: [2, 1, 4]}}
  - &take {id: jax.numpy.take, op: jax.numpy.take, data: [2, 3], indices: [5], attrs: {axis: 1}}
  - &along {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, data: [2, 3], indices: [2, 5], attrs: {axis: 1, fill_value: -7}}
  - &onnx {id: onnx.Gather, op: onnx.Gather, data: [2, 3], indices: [5], attrs: {axis: 1}}
  - &onnx-elements {id: onnx.GatherElements, op: onnx.GatherElements, data: [2, 3], indices: [2, 5], attrs: {axis: 1}}
  - &onnx-nd {id: onnx.GatherND, op: onnx.GatherND, data: [3, 2], indices: [5, 1]}
  - &ov {id: openvino.Gather, op: openvino.Gather, data: [2, 3], indices: [5], attrs: {axis: 1}}
  - &ov-elements {id: openvino.GatherElements, op: openvino.GatherElements, data: [2, 3], indices: [2, 5], attrs: {axis: 1}}
  - &ov-nd {id: openvino.GatherND, op: openvino.GatherND, data: [3, 2], indices: [5, 1]}
  - &in-context
    inputs:
      data: {shape: $call.data, dtype: float32, constant: $around.constant}
      indices: {shape: $call.indices, dtype: int64, values: $values, constant: $around.constant}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
    context: $around.id

cases:
  - name: repeats-in-context
    description: More indices than positions, so some repeat, beside the neighbours that a gather is merged with.
    <<: *in-context
    matrix:
      call: [*hlo, *along, *onnx-elements, *onnx-nd, *ov, *ov-elements, *ov-nd]
      around: [{id: neg-before}, {id: sum-after}, {id: siblings}, {id: add-after, constant: true}]
      values: [negative]

  - name: filled-in-context
    description: An op moved across the gather must not touch the fill, and vmap must keep the mode.
    <<: *in-context
    matrix:
      call: [*lax, *along]
      around: [{id: add-before, constant: false}, {id: vmap}]
      values: [out_of_range]

  - name: constant-index-rewrites
    description: A gather by constant negative indices, where it can become a Split or part of shape inference.
    matrix:
      op: [jax.numpy.take, onnx.Gather, openvino.Gather]
      context: [shape-data, siblings-concat]
    inputs:
      data: {shape: [3], dtype: int64}
      indices: {dtype: int64, values: [-1], constant: true}
    steps: [{op: $op, args: [data, indices], attrs: {axis: 0}}]
    context: $context

  - name: unit-axis
    description: A gather along an axis of size 1 is no identity when there are several indices.
    matrix:
      op: [jax.numpy.take, onnx.Gather, openvino.Gather]
    inputs:
      data: {shape: [2, 1, 3], dtype: float32}
      indices: {dtype: int64, values: [0, -1, 0]}
    steps: [{op: $op, args: [data, indices], attrs: {axis: 1}}]

  - name: lowest-index
    description: The dtype's minimum has no absolute value. It stands alone, so no other index brings the error.
    matrix:
      call: [{id: onnx.Gather, shape: [1]}, {id: onnx.GatherElements, shape: [1]}, {id: onnx.GatherND, shape: [1, 1]}]
    inputs:
      data: {shape: [5], dtype: float32}
      indices: {shape: $call.shape, dtype: int64, values: -9223372036854775808}
    steps: [{op: $call.id, args: [data, indices]}]
    expect: {reject: index-range}

  - name: crossed-batches
    description: Two batching dims of one size, paired in reverse order, with a result of rank 5.
    op: stablehlo.gather
    inputs:
      operand: {shape: [2, 2, 4, 3], dtype: float32}
      start_indices: {shape: [2, 2, 3, 1], dtype: int32}
    attrs:
      dimension_numbers: {offset_dims: [3, 4], start_index_map: [2], operand_batching_dims: [0, 1], start_indices_batching_dims: [1, 0], index_vector_dim: 3}
      slice_sizes: [1, 1, 2, 3]

  - name: select-at-rank-5
    description: More axes than a kernel with four nested loops has.
    op: jax.lax.select_n
    inputs:
      which: {shape: [2, 1, 3, 2, 2], dtype: int32}
      cases: {count: 3, shape: [2, 1, 3, 2, 2], dtype: float32}
