description: Gathers that look as if they changed nothing, or only removed an axis of size 1, so that optimisers drop them.

definitions:
  - &countable
    - {id: rows, data: [3, 2], indices: [3], attrs: {axis: 0}}
    - {id: grid, data: [4, 3], indices: [2, 2], attrs: {axis: 0}}
    - {id: row-of-indices, data: [2, 3], indices: [1, 3], attrs: {axis: -1}}
    - {id: one-by-scalar, data: [2, 1, 3], indices: [], attrs: {axis: -2}}
    - {id: one-by-vector, data: [2, 1, 3], indices: [1], attrs: {axis: 1}}
    - {id: one-by-matrix, data: [2, 1, 3], indices: [1, 1], attrs: {axis: 1}}
    - {id: batch-of-columns, data: [3, 3], indices: [3, 1], attrs: {axis: 1, batch_dims: 1}}
    - {id: batch-of-scalars, data: [3, 3], indices: [3], attrs: {axis: 1, batch_dims: 1}}
    - {id: batch-of-pairs, data: [2, 4, 3], indices: [2, 2], attrs: {axis: 1, batch_dims: -1}}
    - {id: batch-apart, data: [2, 3, 2], indices: [2, 1], attrs: {axis: 2, batch_dims: 1}}
    - {id: two-batch-dims, data: [2, 2, 4], indices: [2, 2, 1], attrs: {axis: 2, batch_dims: 2}}
  - &index-shapes [{id: scalar, shape: []}, {id: one, shape: [1]}, {id: two, shape: [2]}, {id: matrix, shape: [1, 1]}]
  - &first {id: first, axes: [0], axis: 0}
  - &from-behind {id: from-behind, axes: [1], axis: -2}
  - &one-of-two {id: one-of-two, axes: [0, 2], axis: 0}
  - &turns
    - {id: scalar, shape: [], perm: [1, 0, 2]}
    - {id: one, shape: [1], perm: [0, 2, 1, 3]}
    - {id: matrix, shape: [1, 1], perm: [4, 0, 1, 3, 2]}
  - &turned-uses
    - {id: alone, op: onnx.Neg, args: [flat]}
    - {id: shared-transpose, op: onnx.Add, args: [turned, largest]}
    - {id: shared-gather, op: onnx.Add, args: [picked, largest]}
  - &turned-steps
    - {op: onnx.Gather, args: [data, indices], out: picked}
    - {op: onnx.Transpose, args: [picked], attrs: {perm: $indices.perm}, out: turned}
    - {op: onnx.Reshape, args: [turned, shape], out: flat}
    - {op: onnx.ReduceMax, args: [flat], attrs: {keepdims: false}, out: largest}
    - $use

# An optimiser leaves a gather that stands alone between an input and the result, so most of these have a neighbour.
cases:
  - name: counting
    description: Constant indices that count through the whole index tensor. Batch dims and the indices' rank decide whether that copies the data.
    op: openvino.Gather
    matrix: {form: *countable}
    inputs:
      data: {shape: $form.data, dtype: float32}
      indices: {shape: $form.indices, dtype: int64, values: iota, constant: true}
    attrs: $form.attrs
    context: residual-after

  - name: counting-crossed
    description: The same, and indices that never move, for each version and index dtype, with a dynamic axis and other neighbours.
    tier: full
    op: openvino.Gather
    matrix:
      form: *countable
      values: [iota, 0, -1]
      version: [7, 8]
      index_dtype: [int32, int64]
      dynamic: [{id: none}, {id: first, axes: [0]}]
      context: [residual-after, neg-before, siblings]
      exclude: [{version: 7, values: -1}, {version: 7, index_dtype: int64}]
    inputs:
      data: {shape: $form.data, dtype: float32, dynamic: $dynamic.axes}
      indices: {shape: $form.indices, dtype: $index_dtype, values: $values, constant: true}
    attrs: {<<: $form.attrs, version: $version}
    context: $context

  - name: short-axis
    description: An axis of size 1 has one element to give, but the indices decide how often and in what shape.
    op: openvino.Gather
    matrix:
      form:
        - {id: repeated, data: [2, 1, 3], indices: [2], attrs: {axis: 1}}
        - {id: last-repeated, data: [3, 1], indices: [2, 2], attrs: {axis: -1}}
        - {id: batch-of-scalars, data: [2, 1, 3], indices: [2], attrs: {axis: 1, batch_dims: 1}}
        - {id: batch-apart, data: [2, 3, 1], indices: [2], attrs: {axis: 2, batch_dims: 1}}
        - {id: batch-of-columns, data: [2, 1, 3], indices: [2, 1], attrs: {axis: 1, batch_dims: 1}}
        - {id: batch-repeated, data: [2, 1], indices: [2, 3], attrs: {axis: 1, batch_dims: 1}}
      values: [0, -1]
      constant: [false, true]
      exclude: [{values: -1, constant: true}]
    standard_rows:
      - {form: [repeated, batch-of-scalars, batch-apart], constant: true}
      - {form: [last-repeated, batch-of-columns, batch-repeated], constant: false}
    inputs:
      data: {shape: $form.data, dtype: float32}
      indices: {shape: $form.indices, dtype: int32, values: $values, constant: $constant}
    attrs: $form.attrs
    context: residual-after

  - name: new-axis
    description: A gather along the axis that Unsqueeze made undoes it only if the index is a scalar.
    matrix:
      indices: *index-shapes
      place: [*first, *from-behind, *one-of-two]
      dynamic: [false, true]
      exclude: [{place: one-of-two, dynamic: false}]
    standard_rows:
      - {indices: one, place: one-of-two}
      - {indices: [scalar, one], place: from-behind, dynamic: false}
      - {indices: [scalar, two, matrix], place: first, dynamic: true}
    inputs:
      data: {shape: [2, 3], dtype: float32, dynamic: $dynamic}
      indices: {shape: $indices.shape, dtype: int64, values: 0, constant: true}
    steps: &unsqueezed
      - {op: onnx.Unsqueeze, args: [data], attrs: {axes: $place.axes}, out: wider}
      - {op: onnx.Gather, args: [wider, indices], attrs: {axis: $place.axis}}

  - name: new-axis-crossed
    description: The same along an old axis too, with each way to give the index, and with a second user of the Unsqueeze.
    tier: full
    matrix:
      indices: *index-shapes
      place: [*first, *from-behind, *one-of-two, {id: last, axes: [2], axis: 2}, {id: old, axes: [0], axis: 1}]
      index: [{id: zero, values: 0, constant: true}, {id: last, values: -1, constant: true}, {id: run-time, values: 0}]
      dynamic: [{id: none}, {id: first, axes: [0]}, {id: all, axes: true}]
      context: [neg-after, siblings]
    inputs:
      data: {shape: [2, 3], dtype: float32, dynamic: $dynamic.axes}
      indices: {shape: $indices.shape, dtype: int32, <<: $index}
    steps: *unsqueezed
    context: $context

  - name: leading-one
    description: A gather of a first axis of size 1, then Transpose and Reshape. The Reshape can do the gather's work, if the gather drops the axis and nothing else sees it.
    matrix: {indices: *turns, use: *turned-uses, dynamic: [{id: none}, {id: second, axes: [1]}]}
    standard_rows:
      - {use: alone, dynamic: none}
      - {indices: [scalar, one], use: [shared-transpose, shared-gather], dynamic: second}
    inputs:
      data: {shape: [1, 2, 3, 4], dtype: float32, dynamic: $dynamic.axes}
      indices: {shape: $indices.shape, dtype: int64, values: 0, constant: true}
      shape: {dtype: int64, values: [4, -1], constant: true}
    steps: *turned-steps

  - name: leading-one-crossed
    description: The same with a longer first axis, an index from behind, and a Reshape that copies a size.
    tier: full
    matrix:
      indices: *turns
      use: *turned-uses
      dynamic: [{id: none}, {id: rest, axes: [1, 2, 3]}]
      first: [1, 2]
      index: [0, -1]
      shape: [[4, -1], [0, -1]]
    inputs:
      data: {shape: [$first, 2, 3, 4], dtype: float32, dynamic: $dynamic.axes}
      indices: {shape: $indices.shape, dtype: int64, values: $index, constant: true}
      shape: {dtype: int64, values: $shape, constant: true}
    steps: *turned-steps

  - name: measured-permutation
    description: Indices that name each position once keep the data's shape, unless they have another rank or batch dims. Only the shape is used.
    matrix:
      form:
        - {id: vector, data: [4, 3], indices: [4], attrs: {axis: 0}}
        - {id: grid, data: [4, 3], indices: [2, 2], attrs: {axis: 0}}
        - {id: batch, data: [4, 4, 3], indices: [4, 1], attrs: {axis: 1, batch_dims: 1}}
      measured: [picked, rectified, turned]
    inputs:
      data: {shape: $form.data, dtype: float32, dynamic: [-1]}
      indices: {shape: $form.indices, dtype: int64, values: [2, 0, 3, 1], constant: true}
    steps:
      - {op: openvino.Gather, args: [data, indices], attrs: $form.attrs, out: picked}
      - {op: onnx.Relu, args: [picked], out: rectified}
      - {op: onnx.Transpose, args: [picked], out: turned}
      - {op: onnx.Shape, args: [$measured]}
