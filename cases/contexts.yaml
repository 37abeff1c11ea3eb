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
    standard_rows:
      - {call: onnx.Gather, constant: indices}
      - {context: scale-before, constant: data}
      - {call: jax.lax.gather, context: [neg-before, select-before, transpose-indices, unsqueeze-indices, neg-after, cast-after, transpose-around, siblings-concat, vmap-last], constant: none}
      - {call: jax.lax.gather, context: add-after, constant: all}
      - {call: onnx.Gather, context: range-indices, constant: none, values: negative}

  - name: others
    description: The other gathers, in one context of each kind.
    <<: *in-context
    combine: pairwise
    matrix:
      call: [*hlo, *take, *along, *onnx-elements, *onnx-nd, *ov, *ov-elements, *ov-nd]
      context: [neg-before, cast-before, transpose-before, reshape-before, gather-before, neg-indices, range-indices, relu-after, cast-after, transpose-around, twice, vmap, vmap-last]
      constant: *subsets
      dtype: [float32]
      values: [negative]
    standard_rows:
      - {call: [stablehlo.gather, jax.numpy.take_along_axis, onnx.GatherElements, onnx.GatherND, openvino.GatherElements, openvino.GatherND], context: [neg-before, gather-before, range-indices, relu-after, cast-after, transpose-around, twice]}
      - {call: jax.numpy.take, context: [neg-before, cast-before, transpose-before, reshape-before, cast-after, vmap-last]}
      - {call: [jax.numpy.take, onnx.GatherElements, onnx.GatherND, openvino.GatherND], context: neg-indices}
      - {call: [jax.numpy.take_along_axis, onnx.GatherND], constant: all}
      - {call: [jax.numpy.take_along_axis, openvino.Gather, openvino.GatherElements], context: [reshape-before, neg-indices, relu-after, transpose-around]}

  - name: others-with-constants
    description: The other gathers in the contexts where constants matter most.
    <<: *in-context
    matrix:
      call: [*hlo, *take, *along, *onnx-elements, *onnx-nd, *ov, *ov-elements, *ov-nd]
      context: [add-after, siblings-concat]
      constant: [{id: indices, indices: true}, {id: all, data: true, indices: true}]
      dtype: [float32]
      values: [negative]
    standard_rows:
      - {call: [stablehlo.gather, jax.numpy.take_along_axis, onnx.GatherElements, onnx.GatherND, openvino.Gather, openvino.GatherElements, openvino.GatherND], context: add-after, constant: all}
      - {call: [jax.numpy.take, onnx.GatherElements, onnx.GatherND], context: siblings-concat, constant: indices}

  - name: repeats
    description: More indices than positions, so that a sum or a sibling meets an element more than once.
    <<: *in-context
    matrix:
      call:
        - {<<: *lax, indices: [7, 1]}
        - {<<: *hlo, indices: [7]}
        - {<<: *take, indices: [7]}
        - {<<: *along, indices: [2, 7]}
        - {<<: *onnx, indices: [7]}
        - {<<: *onnx-elements, indices: [2, 7]}
        - {<<: *onnx-nd, indices: [7, 1]}
        - {<<: *ov, indices: [2, 7]}
        - {<<: *ov-elements, indices: [7, 2]}
        - {<<: *ov-nd, indices: [2, 7, 1]}
      context: [sum-after, siblings]
      constant: [{id: none, data: false, indices: false}]
      dtype: [float32]
      values: [in_range]
    standard_rows: [{call: [stablehlo.gather, jax.numpy.take_along_axis, onnx.GatherND, openvino.GatherND]}, {context: sum-after}]

  - name: scalar-index
    description: A constant scalar drops the axis, so a rewrite must renumber those after it.
    <<: *in-context
    matrix:
      call: [{id: onnx.Gather, op: onnx.Gather, data: [2, 5, 3], indices: [], attrs: {axis: -2}}]
      context: {generate: contexts}
      constant: [{id: indices, data: false, indices: true}]
      dtype: [float32]
      values: [negative]
    standard_rows:
      - {context: [transpose-before, reshape-before, concat-before, concat-last-before, gather-before, scale-before, dequantise-before, range-data, range-indices, add-after, sum-after, transpose-after, reshape-after, unsqueeze-after, transpose-around, reshape-around, twice, siblings-concat]}

  - name: ones
    description: An axis of size 1 that is added before the gather, or dropped after it.
    <<: *in-context
    matrix:
      call:
        - {id: onnx.Gather-before, op: onnx.Gather, data: [1, 5, 3], indices: [1], attrs: {axis: 1}}
        - {id: onnx.Gather-on, op: onnx.Gather, data: [5, 1, 3], indices: [1, 1], attrs: {axis: 1}}
        - {id: jax.numpy.take, op: jax.numpy.take, data: [5, 3, 1], indices: [1], attrs: {axis: 0}}
      context: [unsqueeze-before, unsqueeze-indices, squeeze-after]
      constant: [{id: none}, {id: indices, data: false, indices: true}]
      dtype: [float32]
      values: [negative]
    standard_rows:
      - {call: onnx.Gather-before, context: squeeze-after, constant: none}
      - {call: onnx.Gather-on, context: unsqueeze-before, constant: indices}
      - {call: jax.numpy.take, context: unsqueeze-indices, constant: none}

  - name: vectors
    description: One element of a vector that is made of parts, as in shape arithmetic.
    <<: *in-context
    matrix:
      call:
        - {id: onnx.Gather-scalar, op: onnx.Gather, data: [4], indices: [], attrs: {axis: 0}}
        - {id: onnx.Gather, op: onnx.Gather, data: [4], indices: [1]}
        - {id: jax.numpy.take, op: jax.numpy.take, data: [4], indices: [2]}
      context: [concat-before, shape-data, range-data]
      constant: [{id: indices, data: false, indices: true}]
      dtype: [int64]
      values: [in_range, negative]
    standard_rows:
      - {call: jax.numpy.take, values: negative}
      - {call: onnx.Gather-scalar, context: range-data, values: in_range}
      - {call: onnx.Gather, context: concat-before, values: in_range}

  - name: shape-arithmetic
    description: One element goes through arithmetic and gets an axis back, which a rewrite may spare the gather from dropping.
    op: onnx.Gather
    matrix: {data: [[4], [4, 3]], indices: [[], [1]], arithmetic: [add-after, mul-after]}
    standard_rows: [{data: [4], indices: [], arithmetic: mul-after}, {data: [4, 3], indices: [1], arithmetic: add-after}]
    inputs:
      data: {shape: $data, dtype: int64}
      indices: {shape: $indices, dtype: int64, values: negative, constant: true}
    context: [$arithmetic, unsqueeze-after]

  - name: quantised
    description: A constant 8-bit table that is scaled inside the gather, along each axis and with dynamic indices.
    matrix:
      call:
        - {id: onnx.Gather-first, op: onnx.Gather, indices: [4], axis: 0}
        - {id: onnx.Gather-last, op: onnx.Gather, indices: [4], axis: -1}
        - {id: onnx.GatherElements, op: onnx.GatherElements, indices: [4, 3, 2], axis: -1}
      context: [scale-before, dequantise-before]
      dynamic: [false, true]
    standard_rows:
      - {call: onnx.Gather-first, context: dequantise-before, dynamic: true}
      - {call: [onnx.Gather-first, onnx.GatherElements], context: scale-before, dynamic: false}
      - {call: [onnx.Gather-last, onnx.GatherElements], context: scale-before, dynamic: true}
    inputs:
      data: {shape: [5, 3, 3], dtype: float32, constant: true}
      indices: {shape: $call.indices, dtype: int64, dynamic: $dynamic}
    steps: [{op: $call.op, args: [data, indices], attrs: {axis: $call.axis}}]
    context: $context

  - name: filled
    description: An op moved from one side of the gather to the other must not touch the fill, or miss it.
    <<: *in-context
    matrix:
      call:
        - {<<: *lax, attrs: {dimension_numbers: *middle, slice_sizes: [2, 1, 3], mode: fill, fill_value: -7}}
        - {<<: *along, attrs: {axis: 1, fill_value: -7}}
        - {id: jax.numpy.take, op: jax.numpy.take, data: [5, 3], indices: [3], attrs: {axis: 0, fill_value: -7}}
        - {id: openvino.Gather, op: openvino.Gather, data: [5, 3], indices: [3], attrs: {axis: 0}}
      context: [add-before, neg-before, relu-before, dequantise-before, concat-before, gather-before, range-indices, add-after, relu-after, sum-after, twice, vmap]
      constant: [{id: none}, {id: data, data: true}, {id: indices, indices: true}]
      exclude:
        - {call: [jax.lax.gather, jax.numpy.take_along_axis], constant: [data, indices]}
        - {call: jax.numpy.take, constant: data}
    standard_rows:
      - {call: jax.lax.gather, context: [gather-before, range-indices]}
      - {call: [jax.lax.gather, jax.numpy.take_along_axis], context: [add-before, vmap]}
      - {context: dequantise-before, constant: data}
      - {call: jax.numpy.take, context: [add-before, range-indices, relu-after], constant: none}
      - {call: openvino.Gather, context: [add-before, neg-before, relu-before, concat-before, range-indices, sum-after, twice], constant: none}
      - {call: openvino.Gather, context: add-after, constant: indices}
    inputs:
      data: {shape: $call.data, dtype: float32, constant: $constant.data}
      indices: {shape: $call.indices, dtype: int32, values: out_of_range, constant: $constant.indices}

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
    standard_rows: [{context: add-after}, {call: jax.numpy.take-last, context: [residual-after, sum-after, transpose-after]}]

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
