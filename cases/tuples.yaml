description: GatherND, by the length of a tuple, the indices' rank and batch dims.

definitions:
  - &ops [onnx.GatherND, openvino.GatherND]
  - &tuples
    inputs:
      data: {shape: $form.data, dtype: float32, constant: $constant.data}
      indices: {shape: $form.indices, dtype: int64, values: $values, constant: $constant.indices}
    steps: [{op: $op, args: [data, indices], attrs: {batch_dims: $form.batch_dims}}]
  - &forms
    - {id: one-element, data: [3, 4, 5], indices: [3], batch_dims: 0}
    - {id: one-row, data: [3, 4, 5], indices: [2], batch_dims: 0}
    - {id: elements, data: [3, 4, 5], indices: [7, 3], batch_dims: 0}
    - {id: rows, data: [3, 4, 5], indices: [2, 3, 2], batch_dims: 0}
    - {id: planes, data: [3, 4, 5], indices: [2, 1, 3, 1], batch_dims: 0}
    - {id: rank-6, data: [2, 3, 2, 3, 4, 2], indices: [6, 5], batch_dims: 0}
    - {id: ones, data: [1, 4, 1], indices: [3, 1, 2], batch_dims: 0}
    - {id: batch-1-row, data: [3, 4, 5], indices: [3, 1], batch_dims: 1}
    - {id: batch-1-elements, data: [3, 4, 5], indices: [3, 6, 2], batch_dims: 1}
    - {id: batch-1-of-one, data: [1, 4, 5], indices: [1, 3, 1], batch_dims: 1}
    - {id: batch-2-element, data: [3, 4, 5], indices: [3, 4, 1], batch_dims: 2}
    - {id: batch-2-rows, data: [2, 3, 4, 5], indices: [2, 3, 6, 1], batch_dims: 2}
    - {id: batch-3, data: [2, 1, 3, 4, 5], indices: [2, 1, 3, 2, 2], batch_dims: 3}

cases:
  - name: forms
    description: From one tuple to a batch of matrices of them. Each component wraps by its own axis.
    <<: *tuples
    matrix:
      op: *ops
      form: *forms
      values: [in_range, negative]
      constant: [{id: none}, {id: all, data: true, indices: true}]
      exclude: [{constant: all, values: in_range}]
    standard_rows:
      - {op: onnx.GatherND, form: [one-element, one-row, elements, rows, planes, rank-6, ones, batch-1-row, batch-1-elements, batch-1-of-one, batch-2-element], constant: none}
      - {op: openvino.GatherND, form: [one-element, batch-3], constant: none}
      - {op: openvino.GatherND, form: batch-2-rows, constant: all}

  - name: half-constant
    description: The same forms with one input constant.
    tier: full
    <<: *tuples
    matrix: {op: *ops, form: *forms, values: [in_range, negative], constant: [{id: data, data: true}, {id: indices, indices: true}]}
