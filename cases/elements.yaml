description: Gathers of single elements along one axis, by axis and by how the two shapes relate.

definitions:
  - &ops [jax.numpy.take_along_axis, onnx.GatherElements, openvino.GatherElements]
  - &ends [{id: none}, {id: all, data: true, indices: true}]
  - &elements
    inputs:
      data: {shape: $form.data, dtype: float32, constant: $constant.data}
      indices: {shape: $form.indices, dtype: int32, values: $values, constant: $constant.indices}
    steps: [{op: $op, args: [data, indices], attrs: {axis: $form.axis}}]
  - &forms
    - {id: 0-fewer, axis: 0, data: [3, 4, 5], indices: [2, 4, 5]}
    - {id: 1-equal, axis: 1, data: [3, 4, 5], indices: [3, 4, 5]}
    - {id: 2-more, axis: 2, data: [3, 4, 5], indices: [3, 4, 7]}
    - {id: -3-more, axis: -3, data: [3, 4, 5], indices: [6, 4, 5]}
    - {id: -2-fewer, axis: -2, data: [3, 4, 5], indices: [3, 2, 5]}
    - {id: -1-one, axis: -1, data: [3, 4, 5], indices: [3, 4, 1]}
    - {id: one-position, axis: 1, data: [3, 1, 5], indices: [3, 2, 5]}
    - {id: ones-around, axis: 1, data: [1, 4, 1], indices: [1, 3, 1]}
    - {id: rank-6, axis: 3, data: [2, 1, 2, 3, 2, 2], indices: [2, 1, 2, 4, 2, 2]}
  - &smaller
    - {id: before, axis: 1, data: [3, 4, 5], indices: [2, 4, 5]}
    - {id: after, axis: 1, data: [3, 4, 5], indices: [3, 6, 2]}
    - {id: both, axis: -2, data: [3, 4, 5], indices: [2, 2, 3]}
    - {id: ones, axis: 0, data: [3, 4, 5], indices: [4, 1, 1]}
    - {id: last-axis, axis: 2, data: [3, 4, 5], indices: [2, 3, 5]}

cases:
  - name: axes
    description: Every axis, with fewer, as many and more indices than positions.
    <<: *elements
    matrix: {op: *ops, form: *forms, values: [in_range, negative], constant: *ends, exclude: [{constant: all, values: in_range}]}
    standard_rows:
      - {op: jax.numpy.take_along_axis, form: one-position, constant: none}
      - {op: onnx.GatherElements, form: [0-fewer, 1-equal, 2-more, -2-fewer, -1-one, ones-around, rank-6], constant: none}
      - {op: openvino.GatherElements, form: [-3-more, rank-6], constant: none}

  - name: smaller-indices
    description: ONNX lets the indices be smaller than the data on the other axes, so the two have other strides.
    <<: *elements
    matrix: {op: [onnx.GatherElements], form: *smaller, values: [in_range, negative], constant: *ends, exclude: [{constant: all, values: in_range}]}
    standard_rows: [{form: [before, after, both, last-axis], constant: all}, {form: ones, constant: none}]

  - name: half-constant
    description: The same forms with one input constant.
    tier: full
    <<: *elements
    matrix: {op: *ops, form: *forms, values: [in_range, negative], constant: [{id: data, data: true}, {id: indices, indices: true}]}
