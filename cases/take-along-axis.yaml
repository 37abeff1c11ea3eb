description: >
  take_along_axis broadcasts both ways. JAX has lowered an operand axis of size 1 in two ways: with a dummy column
  of zeros in the indices, and by squeezing the axis away. Each form here comes as the original and as both gathers
  with batching dims, and the three give the same answer. Two of each form's indices are out of range.

definitions:
  - &forms
    - id: both-ways
      arr: [2, 1, 5, 7, 13]
      indices: [2, 3, 5, 11, 1]
      values: [1, 4, 6, 7, 6, 0, 2, 0, 3, 6, 3, 3, 5, 3, 6, 1, 0, 3, 0, 6, 3, 3, 4, 6, 6, 0, 5, 3, 2, 5, 6, 1, 4,
        0, 2, 0, 0, 0, 5, 4, 0, 3, 5, 1, 3, 5, 0, 4, 1, 6, 3, 3, 4, 1, 2, 1, 5, 1, 6, 3, 2, 0, 3, 6, 4, 5,
        0, 1, 5, 5, 6, 2, 0, 5, 2, 5, 5, 4, 3, 4, 6, 5, 1, 2, 2, 4, 3, 6, 4, 3, 4, 6, 0, 3, 1, 5, 6, 3, 3,
        5, 1, 2, 4, 5, 6, 5, 5, 2, 0, 3, 5, 4, 0, 6, 1, 4, 6, 3, 2, 3, 5, 0, 3, 0, 2, 5, 6, 4, 4, 4, 3, 5,
        1, 1, 4, 1, 0, 6, 1, 4, 6, 4, 1, 3, 4, 2, 6, 4, 2, 3, 2, 5, 4, 4, 5, 0, 3, 6, 6, 6, 5, 4, 6, 1, 4,
        6, 4, 1, 3, 0, 3, 6, 2, 4, 4, 1, 4, 3, 3, 6, 2, 3, 2, 0, 4, 4, 4, 6, 4, 2, 3, 4, 0, 6, 1, 5, 1, 4,
        4, 1, 6, 0, 6, 4, 6, 6, 6, 2, 0, 6, 5, 0, 0, 6, 0, 3, 0, 6, 6, 2, 1, 2, 0, 6, 4, 1, 2, 2, 0, 1, 1,
        2, 4, 1, 5, 2, 5, 5, 2, 3, 5, 2, 3, 3, 0, 0, 2, 3, 2, 3, 6, 1, 2, 0, 2, 5, 4, 1, 4, 3, 6, 0, 1, 0,
        3, 1, 0, 5, 1, 3, 5, 4, 5, 3, 4, 6, 1, 5, 6, 5, 4, 3, 1, 4, 5, 0, 3, 5, 4, 6, 2, 5, 5, 3, 0, 5, 2,
        1, 1, 0, 2, 0, 6, 0, 2, 2, 5, 1, 3, 4, 2, 1, 0, 4, 6, 0, 4, 6, 1, 4, 3, 1, 6, 6, 6, 6, 200, 4, 4,
        0]
      axis: -2
      ones: [1]  # the axes of arr that broadcast
      vectors: [2, 3, 5, 11, 1]  # the indices without the axes that broadcast, and with an index vector
      last: 4
      dummy:
        dimension_numbers: {offset_dims: [4], collapsed_slice_dims: [1, 3], start_index_map: [1, 3], operand_batching_dims: [0, 2], start_indices_batching_dims: [0, 2]}
        slice_sizes: [1, 1, 1, 1, 13]
      squeezed:
        dimension_numbers: {offset_dims: [4], collapsed_slice_dims: [2], start_index_map: [2], operand_batching_dims: [0, 1], start_indices_batching_dims: [0, 2]}
        slice_sizes: [1, 1, 1, 13]
    - id: leading-one
      arr: [1, 2, 7]
      indices: [3, 2, 5]
      values: [3, 1, 2, 7, 1, 4, 5, 3, 4, 1, 3, 0, 5, 3, 2, 4, 3, 0, 2, 4, 6, 3, 2, 0, 1, 1, 200, 2, 6, 4]
      axis: -1
      ones: [0]
      vectors: [3, 2, 5, 1]
      last: 3
      dummy:
        dimension_numbers: {offset_dims: [], collapsed_slice_dims: [0, 2], start_index_map: [0, 2], operand_batching_dims: [1], start_indices_batching_dims: [1]}
        slice_sizes: [1, 1, 1]
      squeezed:
        dimension_numbers: {offset_dims: [], collapsed_slice_dims: [1], start_index_map: [1], operand_batching_dims: [0], start_indices_batching_dims: [1]}
        slice_sizes: [1, 1]
    - id: one-after-the-axis
      arr: [4, 7, 1, 2]
      indices: [1, 5, 3, 2]
      values: [6, 1, 2, 7, 1, 2, 5, 0, 6, 3, 4, 2, 6, 5, 4, 3, 6, 4, 1, 0, 5, 0, 0, 1, 1, 1, 200, 1, 2, 6]
      axis: 1
      ones: [2]
      vectors: [5, 3, 2, 1]
      last: 3
      dummy:
        dimension_numbers: {offset_dims: [0], collapsed_slice_dims: [1, 2], start_index_map: [2, 1], operand_batching_dims: [3], start_indices_batching_dims: [2]}
        slice_sizes: [4, 1, 1, 1]
      squeezed:
        dimension_numbers: {offset_dims: [0], collapsed_slice_dims: [1], start_index_map: [1], operand_batching_dims: [2], start_indices_batching_dims: [2]}
        slice_sizes: [4, 1, 1]
  - &matrix {form: *forms, index_dtype: [uint8, int32], mode: [clip, fill]}
  - &arr {shape: $form.arr, dtype: float32}
  - &indices {shape: $form.indices, dtype: $index_dtype, values: $form.values}
  - &vectors {dtype: int64, values: $form.vectors, constant: true}

cases:
  - name: original
    description: The call as a user writes it.
    op: jax.numpy.take_along_axis
    matrix: *matrix
    inputs: {arr: *arr, indices: *indices}
    attrs: {axis: $form.axis, mode: $mode}

  - name: dummy-column
    description: The axis of size 1 is indexed too, by a column of zeros.
    matrix: *matrix
    inputs:
      arr: *arr
      indices: *indices
      shape: *vectors
      zeros: {shape: $form.vectors, dtype: $index_dtype, values: 0, constant: true}
    steps:
      - {op: onnx.Reshape, args: [indices, shape], out: column}
      - {op: onnx.Concat, args: [zeros, column], attrs: {axis: $form.last}, out: vectors}
      - {op: jax.lax.gather, args: [arr, vectors], attrs: {<<: $form.dummy, mode: $mode}}

  - name: squeezed
    description: The axis of size 1 is squeezed away.
    matrix: *matrix
    inputs: {arr: *arr, indices: *indices, shape: *vectors}
    steps:
      - {op: onnx.Squeeze, args: [arr], attrs: {axes: $form.ones}, out: operand}
      - {op: onnx.Reshape, args: [indices, shape], out: vectors}
      - {op: jax.lax.gather, args: [operand, vectors], attrs: {<<: $form.squeezed, mode: $mode}}

  - name: broadcast
    description: Each way for the two other axes to broadcast.
    op: jax.numpy.take_along_axis
    matrix:
      arr: [[2, 5, 3], [1, 5, 3], [2, 5, 1], [1, 5, 1]]
      indices: [[2, 4, 3], [1, 4, 3], [2, 4, 1], [1, 4, 1]]
      values: [in_range, negative, out_of_range]
    standard_rows:
      - {arr: [[2, 5, 3], [1, 5, 1]], indices: [1, 4, 1]}
      - {arr: [1, 5, 3], indices: [1, 4, 3]}
      - {arr: [2, 5, 1], indices: [[2, 4, 3], [2, 4, 1]]}
    inputs:
      arr: {shape: $arr, dtype: float32}
      indices: {shape: $indices, dtype: int32, values: $values}
    attrs: {axis: 1}

  - name: flattened
    description: With no axis, the array is flattened first.
    op: jax.numpy.take_along_axis
    matrix: {mode: [clip, fill], values: [in_range, out_of_range]}
    inputs:
      arr: {shape: [3, 4], dtype: float32}
      indices: {shape: [16], dtype: int32, values: $values}
    attrs: {axis: null, mode: $mode}
