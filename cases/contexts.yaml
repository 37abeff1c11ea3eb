description: Every gather among the neighbours that optimisers fuse, fold or move it through.

definitions:
  - &subsets [{id: none}, {id: data, data: true}, {id: indices, indices: true}, {id: all, data: true, indices: true}]
  - &middle {offset_dims: [0, 2], collapsed_slice_dims: [1], start_index_map: [1]}
  - &lax {id: jax.lax.gather, op: jax.lax.gather, data: [2, 5, 3], indices: [4, 1], attrs: {dimension_numbers: *middle, slice_sizes: [2, 1, 3], mode: clip}}
  - &hlo {id: stablehlo.gather, op: stablehlo.gather, data: [2, 5, 3], indices: [4], attrs: {dimension_numbers: {<<: *middle, index_vector_dim: 1}, slice_sizes: [2, 1, 3]}}
  - &take {id: jax.numpy.take, op: jax.numpy.take, data: [2, 5, 3], indices: [4], attrs: {axis: 1}}
  - &along {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, data: [2, 5], indices: [2, 2], attrs: {axis: 1}}
  - &onnx {id: onnx.Gather, op: onnx.Gather, data: [2, 5, 3], indices: [4], attrs: {axis: 1}}
  - &onnx-elements {id: onnx.GatherElements, op: onnx.GatherElements, data: [2, 5], indices: [2, 2], attrs: {axis: 1}}
  - &onnx-nd {id: onnx.GatherND, op: onnx.GatherND, data: [5, 4, 3], indices: [2, 2]}
  - &ov {id: openvino.Gather, op: openvino.Gather, data: [2, 5, 3], indices: [2, 2], attrs: {axis: 1, batch_dims: 1}}
  - &ov-elements {id: openvino.GatherElements, op: openvino.GatherElements, data: [5, 2], indices: [2, 2], attrs: {axis: 0}}
  - &ov-nd {id: openvino.GatherND, op: openvino.GatherND, data: [2, 5, 3], indices: [2, 1], attrs: {batch_dims: 1}}
  - &in-context
    inputs:
      data: {shape: $call.data, dtype: $dtype, constant: $constant.data}
      indices: {shape: $call.indices, dtype: int64, values: $values, constant: $constant.indices}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
    context: $context

cases:
  - name: slices
    description: The gathers that optimisers know best, in every context with every subset of constants.
    <<: *in-context
    matrix:
      call: [*lax, *onnx]
      context: {generate: contexts}
      constant: *subsets
      dtype: [float32]
      values: [in_range, negative]
      exclude: [{context: alone}, {call: jax.lax.gather, constant: data}, {constant: [indices, all], values: in_range}]

  - name: others
    description: The other gathers, in one context of each kind.
    <<: *in-context
    combine: pairwise
    matrix:
      call: [*hlo, *take, *along, *onnx-elements, *onnx-nd, *ov, *ov-elements, *ov-nd]
      context: [add-before, cast-before, transpose-before, reshape-before, gather-before, neg-indices, range-indices, add-after, relu-after, cast-after, sum-after, transpose-around, twice, siblings-concat, vmap, vmap-last]
      constant: *subsets
      dtype: [float32]
      values: [negative]

  - name: scalar-index
    description: A constant scalar drops the axis, so a rewrite must renumber those after it.
    <<: *in-context
    matrix:
      call: [{id: onnx.Gather, op: onnx.Gather, data: [2, 5, 3], indices: [], attrs: {axis: -2}}]
      context: {generate: contexts}
      constant: [{id: indices, data: false, indices: true}]
      dtype: [float32]
      values: [negative]

  - name: filled
    description: An op moved from one side of the gather to the other must not touch the fill, or miss it.
    <<: *in-context
    matrix:
      call:
        - {id: jax.numpy.take, op: jax.numpy.take, data: [5, 3], indices: [3], attrs: {axis: 0, fill_value: -7}}
        - {id: openvino.Gather, op: openvino.Gather, data: [5, 3], indices: [3], attrs: {axis: 0}}
      context: [add-before, neg-before, relu-before, dequantise-before, concat-before, gather-before, range-indices, add-after, relu-after, sum-after, twice, vmap]
      constant: [{id: none}, {id: data, data: true}, {id: indices, indices: true}]
      dtype: [float32]
      values: [out_of_range]

  - name: folded-integers
    description: Integer gathers fold by other code, and leave their result in any layout for the next op.
    <<: *in-context
    matrix:
      call:
        - {id: jax.numpy.take-first, op: jax.numpy.take, data: [4, 3], indices: [2], attrs: {axis: 0, mode: clip}}
        - {id: jax.numpy.take-last, op: jax.numpy.take, data: [3, 4], indices: [2], attrs: {axis: 1, mode: clip}}
        - {id: onnx.Gather-last, op: onnx.Gather, data: [3, 4], indices: [2, 2], attrs: {axis: 1}}
      context: [add-after, residual-after, neg-after, cast-after, sum-after, reshape-after, transpose-after, siblings]
      constant: [{id: all, data: true, indices: true}]
      dtype: [int32]
      values: [in_range]

  - name: all
    description: Every gather in every context with every subset of constants, on integers.
    tier: full
    <<: *in-context
    matrix:
      call: [*lax, *hlo, *take, *along, *onnx, *onnx-elements, *onnx-nd, *ov, *ov-elements, *ov-nd]
      context: {generate: contexts}
      constant: *subsets
      dtype: [int32]
      values: [in_range, negative]

  - name: both-sides
    description: One neighbour before and one after.
    tier: full
    <<: *in-context
    matrix:
      call: [*lax, *onnx, *ov]
      before: [add-before, cast-before, dequantise-before, transpose-before, concat-before, gather-before, range-indices]
      after: [add-after, mul-after, cast-after, max-after, transpose-after, reshape-after, unsqueeze-after]
      constant: *subsets
      dtype: [float32]
      values: [negative]
      exclude: [{before: dequantise-before, after: cast-after}]
    context: [$before, $after]
