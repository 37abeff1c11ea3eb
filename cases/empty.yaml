description: A size of 0 in every position. The result is empty or all fill, and keeps its rank and other sizes.

definitions:
  - &ways [{id: static}, {id: dynamic, dynamic: true}, {id: constant, constant: true}]
  - &empty
    inputs:
      data: {shape: $zero.data, dtype: float32, <<: $way}
      indices: {shape: $zero.indices, dtype: int64, <<: $way}
    steps: [{op: $op, args: [data, indices], attrs: $zero.attrs}]
  - &middle {axis: 1}

cases:
  - name: slices
    description: No indices, nothing in a slice, or nothing on the gathered axis.
    <<: *empty
    matrix:
      op: [jax.numpy.take, onnx.Gather, openvino.Gather]
      zero:
        - {id: indices, data: [2, 5, 3], indices: [0], attrs: *middle}
        - {id: indices-last-axis, data: [5, 3], indices: [2, 0], attrs: {axis: 0}}
        - {id: gathered-axis, data: [2, 0, 3], indices: [0], attrs: *middle}
        - {id: axis-before, data: [0, 5, 3], indices: [4], attrs: *middle}
        - {id: axis-after, data: [2, 5, 0], indices: [], attrs: {axis: -2}}
      way: *ways
    standard_rows:
      - {zero: axis-before, way: static}
      - {op: [jax.numpy.take, onnx.Gather], zero: indices-last-axis, way: constant}
      - {op: onnx.Gather, zero: indices, way: static}

  - name: batched-slices
    description: An empty batch, or an empty axis from which every index reads the fill.
    <<: *empty
    matrix:
      op: [openvino.Gather]
      zero:
        - {id: batch-axis, data: [0, 5, 3], indices: [0, 4], attrs: {axis: 1, batch_dims: 1}}
        - {id: indices-last-axis, data: [2, 5, 3], indices: [2, 0], attrs: {axis: 1, batch_dims: 1}}
        - {id: gathered-axis, data: [2, 0, 3], indices: [2, 4], attrs: {axis: 1, batch_dims: 1}}
      way: *ways

  - name: elements
    description: A zero on the gathered axis, or on one that the two inputs share.
    <<: *empty
    matrix:
      op: [jax.numpy.take_along_axis, onnx.GatherElements, openvino.GatherElements]
      zero:
        - {id: indices, data: [2, 5, 3], indices: [2, 0, 3], attrs: *middle}
        - {id: gathered-axis, data: [2, 0, 3], indices: [2, 0, 3], attrs: *middle}
        - {id: axis-before, data: [0, 5, 3], indices: [0, 4, 3], attrs: *middle}
        - {id: axis-after, data: [2, 5, 0], indices: [2, 4, 0], attrs: {axis: -2}}
      way: *ways
    standard_rows: [{way: constant, zero: axis-before}]

  - name: broadcast-elements
    description: A size of 1 broadcasts to 0, and an empty axis gives only the fill.
    <<: *empty
    matrix:
      op: [jax.numpy.take_along_axis]
      zero:
        - {id: data-to-zero, data: [1, 5], indices: [0, 4], attrs: *middle}
        - {id: indices-to-zero, data: [0, 5], indices: [1, 4], attrs: *middle}
        - {id: gathered-axis, data: [2, 0], indices: [2, 4], attrs: *middle}
      way: *ways

  - name: tuples
    description: No tuples, an empty batch, or empty slices.
    <<: *empty
    matrix:
      op: [onnx.GatherND, openvino.GatherND]
      zero:
        - {id: indices, data: [2, 5, 3], indices: [0, 2]}
        - {id: gathered-axis, data: [0, 5, 3], indices: [0, 1]}
        - {id: axis-after, data: [2, 5, 0], indices: [4, 2]}
        - {id: batch-axis, data: [0, 5, 3], indices: [0, 4, 1], attrs: {batch_dims: 1}}
        - {id: indices-in-a-batch, data: [2, 5, 3], indices: [2, 0, 1], attrs: {batch_dims: 1}}
        - {id: indices-last-axis, data: [2, 3], indices: [4, 0]}
      way: *ways
      exclude: [{op: onnx.GatherND, zero: indices-last-axis}]
    standard_rows:
      - {zero: indices-last-axis}
      - {zero: batch-axis, way: constant}
      - {op: onnx.GatherND, zero: indices-in-a-batch, way: static}
      - {op: openvino.GatherND, zero: batch-axis, way: dynamic}

  - name: windows
    description: A zero on each batch axis, window axis and slice of a sample of layouts.
    op: jax.lax.gather
    matrix: {layout: {generate: layouts, rank: [2, 3], batch_rank: [1, 2], sample: 8, seed: 11, shapes: [zeros]}, mode: [fill]}
    standard_rows:
      - {layout: [ww-at10-wwii-batch0is0, ww-at10-wwii-batch1is0, ww-at10-wwii-axis0is0, ww-at10-wwii-slice0is0, wc-at01-iw-batch0is0, wc-at01-iw-axis0is0, wc-at01-iw-slice0is0, ccb1-at0-ii-batch0is0, ccb1-at0-ii-batch1is0, wb1-at0-wii-batch0is0, wb1-at0-wii-axis0is0, wb1-at0-wii-slice0is0, b1cc-at1-ii-batch0is0, b1cc-at1-ii-batch1is0, cb0-at0-i-batch0is0, wc-at0-wi-axis0is0, wc-at0-wi-slice0is0, b1b0c-at2-ii-batch0is0, b1b0c-at2-ii-batch1is0]}
    inputs: &windows
      operand: {shape: $layout.operand, dtype: float32}
      start_indices: {shape: $layout.indices, dtype: int32}
    attrs: {<<: $layout.attrs, mode: $mode}

  - name: stablehlo-windows
    description: The same, straight to the compiler, without JAX's short cut for empty results.
    op: stablehlo.gather
    matrix: {layout: {generate: layouts, rank: [2, 3], batch_rank: [1, 2], sample: 6, seed: 12, shapes: [zeros], index_vector_dim: [first]}}
    inputs: *windows
    attrs: $layout.attrs

  - name: index-vector
    description: An index vector with no components starts every window at 0.
    <<: *empty
    matrix:
      op: [jax.lax.gather, stablehlo.gather]
      zero:
        - {id: lax, data: [5, 3], indices: [4, 0], attrs: {dimension_numbers: &unmapped {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: []}, slice_sizes: [1, 2], mode: clip}}
        - {id: stablehlo, data: [5, 3], indices: [4, 0], attrs: {dimension_numbers: {<<: *unmapped, index_vector_dim: 1}, slice_sizes: [1, 2]}}
        - {id: lax-scalar, data: [], indices: [4, 0], attrs: {dimension_numbers: {offset_dims: [], collapsed_slice_dims: [], start_index_map: []}, slice_sizes: [], mode: fill}}
      way: *ways
      exclude: [{op: jax.lax.gather, zero: stablehlo}, {op: stablehlo.gather, zero: [lax, lax-scalar]}]
    standard_rows: [{zero: [lax, stablehlo], way: static}, {zero: lax-scalar, way: [dynamic, constant]}]

  - name: selects
    description: Empty branches, with a condition that is empty too or is broadcast to nothing.
    matrix:
      op: [jax.lax.select_n, jax.numpy.where, onnx.Where, openvino.Select]
      zero:
        - {id: all, condition: [2, 0], x: [2, 0], y: [2, 0]}
        - {id: branches, condition: [], x: [0, 3], y: [0, 3]}
        - {id: one-branch, condition: [1, 3], x: [1, 3], y: [0, 1]}
        - {id: condition, condition: [0, 1], x: [3], y: [1, 3]}
      way: *ways
      exclude: [{op: jax.lax.select_n, zero: [one-branch, condition]}, {op: openvino.Select, zero: condition}]
    standard_rows: [{zero: [one-branch, condition], way: static}, {op: jax.lax.select_n, zero: all}]
    inputs:
      condition: {shape: $zero.condition, dtype: bool, <<: $way}
      x: {shape: $zero.x, dtype: float32, <<: $way}
      y: {shape: $zero.y, dtype: float32, <<: $way}
    steps: [{op: $op, args: [condition, x, y]}]

  - name: more-windows
    description: A larger sample of layouts with a zero in each position.
    tier: full
    op: jax.lax.gather
    matrix: {layout: {generate: layouts, sample: 120, seed: 13, shapes: [zeros]}, mode: [clip]}
    inputs: *windows
    attrs: {<<: $layout.attrs, mode: $mode}

  - name: neighbours
    description: An empty tensor keeps its rank through the ops around a select, also where it is a constant.
    op: onnx.Where
    matrix:
      context: [transpose-before, unsqueeze-before, unsqueeze-indices, concat-before, sum-after, vmap]
      constant: [{id: none}, {id: condition, condition: true}, {id: y, y: true}]
    standard_rows:
      - {context: [transpose-before, unsqueeze-before, unsqueeze-indices, concat-before, vmap], constant: y}
      - {context: sum-after, constant: none}
      - {context: vmap, constant: condition}
    inputs:
      condition: {shape: [3, 1, 0], dtype: bool, constant: $constant.condition}
      X: {shape: [3, 1, 0], dtype: float32}
      Y: {shape: [3, 1, 0], dtype: float32, constant: $constant.y}
    context: $context
