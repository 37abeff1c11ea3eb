description: What XLA's algebraic simplifier, gather_expander, gather_simplifier and its batch normaliser do to a gather.

definitions:
  - &ends [{id: none}, {id: all, data: true, indices: true}]
  - &small
    op: stablehlo.gather
    inputs:
      operand: {shape: [$n], dtype: float32}
      start_indices: {shape: $indices, dtype: $index, values: out_of_range}
    attrs: {dimension_numbers: {offset_dims: [], collapsed_slice_dims: [0], start_index_map: [0], index_vector_dim: 2}, slice_sizes: [1]}
  - &rows {offset_dims: [1, 2], collapsed_slice_dims: [0], start_index_map: [0]}
  # Each takes from a [5, 4, 6] operand.
  - &takes
    - {id: rows, indices: [8, 1], numbers: *rows, sizes: [1, 4, 6]}
    - {id: part-of-rows, indices: [8, 1], numbers: *rows, sizes: [1, 4, 3]}
    - {id: offsets-first, indices: [8, 1], numbers: {offset_dims: [0, 1], collapsed_slice_dims: [0], start_index_map: [0]}, sizes: [1, 4, 6]}
    - {id: whole-axis-indexed, indices: [8, 2], numbers: {offset_dims: [0, 2], collapsed_slice_dims: [0], start_index_map: [2, 0]}, sizes: [1, 4, 6]}
    - {id: batched, indices: [3, 4, 1], numbers: {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0], operand_batching_dims: [1], start_indices_batching_dims: [1]}, sizes: [1, 1, 6]}
  - &pads
    - {id: last, shape: [5, 4, 3], pads: [0, 0, 1, 0, 0, 2]}
    - {id: both, shape: [5, 2, 7], pads: [0, 2, -2, 0, 0, 1]}
    - {id: indexed, shape: [3, 4, 6], pads: [1, 0, 0, 1, 0, 0]}
    - {id: shifted, shape: [5, 4, 6], pads: [0, 0, -2, 0, 0, 2]}
  - &padded
    inputs:
      x: {shape: $pad.shape, dtype: float32}
      pads: {dtype: int64, values: $pad.pads, constant: true}
      value: {dtype: float32, values: 77, constant: true}
      indices: {shape: $take.indices, dtype: int32, values: out_of_range}
    steps:
      - {op: onnx.Pad, args: [x, pads, value], out: operand}
      - {op: jax.lax.gather, args: [operand, indices], attrs: {dimension_numbers: $take.numbers, slice_sizes: $take.sizes, mode: $mode}}
  - &by-layout
    op: stablehlo.gather
    inputs:
      operand: {shape: $layout.operand, dtype: float32, constant: $constant.data}
      start_indices: {shape: $layout.indices, dtype: $index, values: out_of_range, constant: $constant.indices}
    attrs: $layout.attrs
  - &wrapped
    op: jax.numpy.take
    inputs:
      a: {shape: [$n], dtype: float32}
      indices: {shape: [16], dtype: $index, values: out_of_range}
    attrs: {axis: 0, mode: wrap}

cases:
  - name: small-operand
    description: A vector of up to four elements, with no axis for the index vector, becomes a broadcast or a chain of selects.
    <<: *small
    matrix: {n: [1, 2, 4, 5], indices: [[4, 4]], index: [int32, uint8]}

  - name: all-small-operands
    description: The same with each index dtype, and with a single index.
    tier: full
    <<: *small
    matrix: {n: [1, 2, 3, 4], indices: [[1, 1], [2, 8]], index: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]}

  - name: padded
    description: A Pad moves below the gather if its axes are copied whole, and must stay if they are cut, indexed or batched.
    <<: *padded
    matrix:
      take: *takes
      pad: *pads
      mode: [clip]
      exclude: [{take: [offsets-first, whole-axis-indexed, batched], pad: [indexed, shifted]}]

  - name: padded-and-filled
    description: The same under a fill, which the padding must not replace.
    tier: full
    <<: *padded
    matrix: {take: *takes, pad: *pads, mode: [fill]}

  - name: padded-batch
    description: The operand and the indices are padded along their batching dims, alike or not.
    matrix:
      pads:
        - {id: alike, data: [1, 0, 1, 0], indices: [1, 0, 0, 1, 0, 0]}
        - {id: unlike, data: [1, 0, 1, 0], indices: [2, 0, 0, 0, 0, 0]}
        - {id: more-indices, data: [1, 0, 1, 0], indices: [1, 1, 0, 1, 0, 0]}
        - {id: cropped, data: [-1, 0, 1, 0], indices: [-1, 0, 0, 1, 0, 0]}
    inputs:
      x: {shape: [3, 5], dtype: float32}
      pads: {dtype: int64, values: $pads.data, constant: true}
      value: {dtype: float32, values: 77, constant: true}
      i: {dtype: int32, values: [[[4], [1]], [[2], [9]], [[-1], [3]]]}
    steps:
      - {op: onnx.Pad, args: [x, pads, value], out: operand}
      - {op: onnx.Pad, args: [i], attrs: {pads: $pads.indices}, out: indices}
      - op: jax.lax.gather
        args: [operand, indices]
        attrs: {dimension_numbers: {offset_dims: [], collapsed_slice_dims: [1], start_index_map: [1], operand_batching_dims: [0], start_indices_batching_dims: [0]}, slice_sizes: [1, 1], mode: clip}

  - name: padded-and-reshaped
    description: A Reshape stands between the Pad and the gather, and keeps or merges the padded axis.
    matrix:
      pad:
        - {id: kept, shape: [2, 3, 2], pads: [0, 0, 1, 0, 0, 1]}
        - {id: kept-cropped, shape: [2, 3, 6], pads: [0, 0, -3, 0, 0, 1]}
        - {id: merged, shape: [2, 2, 4], pads: [0, 1, 0, 0, 0, 0]}
        - {id: from-one, shape: [2, 3, 1], pads: [0, 0, 2, 0, 0, 1]}
      take:
        - {id: rows, shape: [6, 4], numbers: {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0]}, sizes: [1, 4]}
        - {id: offsets-first, shape: [6, 1, 4], numbers: {offset_dims: [0, 1], collapsed_slice_dims: [0], start_index_map: [0]}, sizes: [1, 1, 4]}
    inputs:
      x: {shape: $pad.shape, dtype: float32}
      shape: {dtype: int64, values: $take.shape, constant: true}
      indices: {shape: [8, 1], dtype: int32, values: out_of_range}
    steps:
      - {op: onnx.Pad, args: [x], attrs: {pads: $pad.pads}, out: padded}
      - {op: onnx.Reshape, args: [padded, shape], out: operand}
      - {op: jax.lax.gather, args: [operand, indices], attrs: {dimension_numbers: $take.numbers, slice_sizes: $take.sizes, mode: clip}}

  - name: cropped-to-one
    description: A Pad leaves an axis of size 1, which is at once copied whole and collapsed, batched or a window.
    matrix:
      pad: [{id: keeps-data, pads: [0, -2, 0, 0]}, {id: keeps-padding, pads: [0, -3, 0, 1]}]
      take:
        - {id: collapsed, indices: [4, 1], numbers: {offset_dims: [], collapsed_slice_dims: [0, 1], start_index_map: [0]}}
        - {id: window, indices: [4, 1], numbers: {offset_dims: [0], collapsed_slice_dims: [0], start_index_map: [0]}}
        - {id: batching, indices: [1, 4, 1], numbers: {offset_dims: [], collapsed_slice_dims: [0], start_index_map: [0], operand_batching_dims: [1], start_indices_batching_dims: [0]}}
    inputs:
      x: {shape: [5, 3], dtype: float32}
      indices: {shape: $take.indices, dtype: int32}
    steps:
      - {op: onnx.Pad, args: [x], attrs: {pads: $pad.pads}, out: operand}
      - {op: jax.lax.gather, args: [operand, indices], attrs: {dimension_numbers: $take.numbers, slice_sizes: [1, 1], mode: clip}}

  - name: one-vector
    description: With one index vector, gather_expander spreads its components over the operand's axes, in their dtype.
    <<: *by-layout
    matrix:
      layout: {generate: layouts, rank: [3], batch_rank: [0], index_vector_dim: [last], sample: 6, seed: 7}
      index: [uint8, int64]
      constant: [{id: none, data: false, indices: false}]

  - name: degenerate
    description: Axes of size 1 and whole windows, which make the gather a broadcast or its loop a single trip.
    <<: *by-layout
    matrix:
      layout: {generate: layouts, rank: [2, 3], batch_rank: [1], shapes: [ones, whole], index_vector_dim: [first], sample: 4, seed: 7}
      index: [int8]
      constant: [{id: none, data: false, indices: false}]

  - name: all-degenerate
    description: More such layouts, with the index vector in each place, at run time and folded.
    tier: full
    <<: *by-layout
    matrix:
      layout: {generate: layouts, rank: [2, 3], shapes: [ones, whole], index_vector_dim: [first, last, implicit], sample: 16, seed: 8}
      index: [uint8]
      constant: *ends

  - name: two-long-batches
    description: The normaliser counts each batching dim in the indices' dtype, and widens it if one count doesn't fit.
    op: stablehlo.gather
    matrix:
      batch: [{id: first-long, a: 130, b: 2}, {id: second-long, a: 2, b: 130}, {id: product-long, a: 12, b: 13}]
      constant: *ends
    inputs:
      operand: {shape: [$batch.a, 3, $batch.b], dtype: float32, constant: $constant.data}
      start_indices: {shape: [$batch.b, 1, $batch.a], dtype: int8, values: out_of_range, constant: $constant.indices}
    attrs:
      dimension_numbers: {offset_dims: [], collapsed_slice_dims: [1], start_index_map: [1], operand_batching_dims: [0, 2], start_indices_batching_dims: [2, 0], index_vector_dim: 1}
      slice_sizes: [1, 1, 1]

  - name: remainder
    description: Mode wrap on an axis whose length is a power of two, so that the remainder becomes a mask.
    <<: *wrapped
    matrix: {n: [1, 8, 64], index: [int8, uint32]}

  - name: all-remainders
    description: The same with each index dtype.
    tier: full
    <<: *wrapped
    matrix: {n: [1, 2, 16], index: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]}

  - name: counted-indices
    description: The indices are an iota, or an iota plus a constant, so that bounds checks and remainders may be dropped.
    matrix:
      count: [{id: all, low: 0, high: 6}, {id: one-more, low: 0, high: 7}, {id: from-behind, low: -6, high: 3}, {id: shifted, low: 6, high: 12}]
      mode: [wrap, fill]
    inputs:
      a: {shape: [6], dtype: float32}
      low: {dtype: int32, values: $count.low, constant: true}
      high: {dtype: int32, values: $count.high, constant: true}
      step: {dtype: int32, values: 1, constant: true}
    steps:
      - {op: onnx.Range, args: [low, high, step], out: indices}
      - {op: jax.numpy.take, args: [a, indices], attrs: {axis: 0, mode: $mode}}
