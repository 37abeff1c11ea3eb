description: >
  One index into five elements, so that no other index can hide its fault. Constants, the index's value and rank,
  and a following op are crossed for every gather.

definitions:
  - &subsets [{id: none}, {id: data, data: true}, {id: indices, indices: true}, {id: all, data: true, indices: true}]
  - &ranks
    - {id: scalar, count: 0, plain: [], vector: [1], table: [5]}
    - {id: 1, count: 1, plain: [1], vector: [1, 1], table: [5]}
    - {id: 1x1, count: 2, plain: [1, 1], vector: [1, 1, 1], table: [5, 1]}
  - &plain {data: [5], indices: $rank.plain}
  - &vector {data: [5], indices: $rank.vector}
  - &element {data: $rank.table, indices: $rank.plain}
  - &point {offset_dims: [], collapsed_slice_dims: [0], start_index_map: [0]}
  - &total  # every index has an answer
    - {id: jax.lax.gather-clip, op: jax.lax.gather, <<: *vector, attrs: {dimension_numbers: *point, slice_sizes: [1], mode: clip}}
    - {id: jax.lax.gather-fill, op: jax.lax.gather, <<: *vector, attrs: {dimension_numbers: *point, slice_sizes: [1], mode: fill}}
    - {id: stablehlo.gather, op: stablehlo.gather, <<: *plain, attrs: {dimension_numbers: {<<: *point, index_vector_dim: $rank.count}, slice_sizes: [1]}}
    - {id: jax.numpy.take, op: jax.numpy.take, <<: *plain, attrs: {axis: 0}}
    - {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, <<: *element, attrs: {axis: 0}}
    - {id: openvino.Gather, op: openvino.Gather, <<: *plain}
  - &onnx
    - &gather-op {id: onnx.Gather, op: onnx.Gather, <<: *plain, attrs: {axis: 0}}
    - &elements-op {id: onnx.GatherElements, op: onnx.GatherElements, <<: *element}
    - &nd-op {id: onnx.GatherND, op: onnx.GatherND, <<: *vector}
  - &strict  # only an index in range has an answer
    - *gather-op
    - *elements-op
    - *nd-op
    - {id: openvino.GatherElements, op: openvino.GatherElements, <<: *element}
    - {id: openvino.GatherND, op: openvino.GatherND, <<: *vector}
  - &one
    inputs:
      data: {shape: $call.data, dtype: float32, constant: $constant.data}
      indices: {shape: $call.indices, dtype: int64, values: $index, constant: $constant.indices}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
  - &edges [-9223372036854775808, -4294967295, -6, -5, -1, 0, 4, 5, 2147483649, 4294967297, 9223372036854775807]
  - &inside [-5, -1, 0, 4]
  - &beyond [-9223372036854775808, -4294967295, -6, 5, 4294967297]
  - &around [cast-indices, add-before, transpose-before, concat-before, relu-after, unsqueeze-after, siblings-concat, vmap]
  - &no-scalar {call: jax.numpy.take_along_axis, rank: scalar}
  - &no-scalars {call: [onnx.GatherElements, openvino.GatherElements], rank: scalar}

cases:
  - name: any
    description: Each edge of the axis and of the index dtype. A constant index costs a compile, so it takes fewer.
    <<: *one
    matrix:
      call: *total
      rank: *ranks
      constant: *subsets
      index: *edges
      exclude:
        - *no-scalar
        - {constant: [indices, all], index: [-9223372036854775808, -4294967295, -5, 0, 4, 2147483649, 9223372036854775807]}
    standard_rows: [{constant: none, rank: [scalar, 1]}, {constant: [indices, all], index: 4294967297, rank: 1}]

  - name: in-range
    description: Both ends of the axis, counted from the front and from behind.
    <<: *one
    matrix:
      call: *strict
      rank: *ranks
      constant: *subsets
      index: *inside
      exclude: [*no-scalars, {constant: [indices, all], index: [0, 4]}]
    standard_rows: [{constant: none, rank: 1}]

  - name: refused
    description: ONNX demands an error just past each end, at the minimum, and where the low 32 bits alone would be in range.
    <<: *one
    matrix:
      call: *onnx
      rank: *ranks
      constant: *subsets
      index: *beyond
      exclude:
        - {call: onnx.GatherElements, rank: scalar}
        - {constant: [indices, all], index: [-9223372036854775808, -4294967295, -6, 4294967297]}
    standard_rows: [{constant: none}, {rank: 1}]
    expect: {reject: index-range}

  - name: any-then-add
    description: The gather is fused with, or folded into, the next op.
    <<: *one
    matrix:
      call: *total
      rank: *ranks
      constant: *subsets
      index: [-6, -1, 4, 5]
      exclude: [*no-scalar, {constant: [indices, all], index: [-6, 4]}]
    standard_rows: [{constant: none, rank: [scalar, 1]}, {constant: all, rank: 1, index: 5}]
    context: add-after

  - name: in-range-then-add
    description: The gather is fused with, or folded into, the next op.
    <<: *one
    matrix:
      call: *strict
      rank: *ranks
      constant: *subsets
      index: [-5, -1, 4]
      exclude: [*no-scalars, {constant: [indices, all], index: [-5, 4]}]
    standard_rows: [{constant: none, rank: 1}, {constant: all, rank: 1}]
    context: add-after

  - name: any-constant
    description: The constant indices that the standard tier leaves out.
    tier: full
    <<: *one
    matrix:
      call: *total
      rank: *ranks
      constant: [{id: indices, indices: true}, {id: all, data: true, indices: true}]
      index: [-9223372036854775808, -4294967295, -5, 0, 4, 2147483649, 9223372036854775807]
      exclude: [*no-scalar]

  - name: any-in-context
    description: The same cross among more neighbours.
    tier: full
    <<: *one
    matrix: {call: *total, rank: *ranks, constant: *subsets, index: [-6, -5, -1, 4, 5], context: *around, exclude: [*no-scalar]}
    context: $context

  - name: in-range-in-context
    description: The same cross among more neighbours.
    tier: full
    <<: *one
    matrix: {call: *strict, rank: *ranks, constant: *subsets, index: *inside, context: *around, exclude: [*no-scalars]}
    context: $context
