description: Promises about the indices. A true one must not change the answer; an untrue one leaves it undefined.

definitions:
  - &rows {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0]}
  - &hints
    - {id: sorted, indices_are_sorted: true}
    - {id: unique, unique_indices: true}
    - {id: both, indices_are_sorted: true, unique_indices: true}
  - &forms
    - {id: rows, indices: [4, 1], numbers: *rows, slice_sizes: [1, 9]}
    - {id: windows, indices: [3, 2], numbers: {offset_dims: [1, 2], collapsed_slice_dims: [], start_index_map: [1, 0]}, slice_sizes: [2, 2]}

cases:
  - name: kept
    description: Sorted indices have gaps, and unique ones come in any order.
    op: jax.lax.gather
    matrix: {form: *forms, hint: *hints, mode: [clip, fill, promise_in_bounds], constant: [false, true], exclude: [{constant: true, mode: [clip, fill]}]}
    standard_rows: [{constant: false, hint: both}, {constant: false, mode: fill}]
    inputs:
      operand: {shape: [11, 9], dtype: float32}
      start_indices: {shape: $form.indices, dtype: int32, constant: $constant}
    attrs: {dimension_numbers: $form.numbers, slice_sizes: $form.slice_sizes, mode: $mode, <<: $hint}

  - name: sorted-with-repeats
    description: Sorted indices may repeat, and may be out of range at both ends.
    matrix:
      call:
        - {id: jax.lax.gather-clip, op: jax.lax.gather, numbers: *rows, mode: clip}
        - {id: jax.lax.gather-fill, op: jax.lax.gather, numbers: *rows, mode: fill}
        - {id: stablehlo.gather, op: stablehlo.gather, numbers: {<<: *rows, index_vector_dim: 1}}
      indices: [[0, 0, 2, 2, 5], [-3, -1, 1, 6, 9]]
    op: $call.op
    inputs:
      operand: {shape: [6, 3], dtype: float32}
      start_indices: {shape: [5, 1], dtype: int32, values: $indices}
    attrs: {dimension_numbers: $call.numbers, slice_sizes: [1, 3], mode: $call.mode, indices_are_sorted: true}

  - name: in-bounds
    description: take_along_axis with the promise that every index is in range.
    op: jax.numpy.take_along_axis
    matrix: {constant: [false, true]}
    inputs:
      arr: {shape: [3, 7], dtype: float32, constant: $constant}
      indices: {shape: [3, 4], dtype: int32, constant: $constant}
    attrs: {mode: promise_in_bounds}

  - name: broken
    description: The report records what each target does with a promise that is untrue.
    op: jax.lax.gather
    matrix:
      promise:
        - {id: in-bounds, mode: promise_in_bounds}
        - {id: no-mode}
        - {id: sorted, mode: clip, indices_are_sorted: true}
        - {id: unique, mode: clip, unique_indices: true}
    inputs:
      operand: {shape: [6, 3], dtype: float32}
      start_indices: {dtype: int32, values: [[4], [6], [4], [-1]]}
    attrs: {dimension_numbers: *rows, slice_sizes: [1, 3], <<: $promise}
    expect: undefined

  - name: no-answer
    description: Other ops whose contract leaves an index open. What they do is recorded and not judged.
    matrix:
      call:
        - {id: openvino.GatherElements, op: openvino.GatherElements, index: [4]}
        - {id: openvino.GatherND, op: openvino.GatherND, index: [4]}
        - {id: openvino.GatherND-5, op: openvino.GatherND, index: [-1], attrs: {version: 5}}
        - {id: openvino.Gather-1, op: openvino.Gather, index: [-1], attrs: {version: 1}}
        - {id: openvino.Gather-7, op: openvino.Gather, index: [4], attrs: {version: 7}}
        - {id: onnx.Gather-1, op: onnx.Gather, index: [-1], attrs: {opset: 1}}
    inputs:
      data: {shape: [4], dtype: float32}
      indices: {dtype: int32, values: $call.index}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
    expect: undefined

  - name: no-such-case
    description: select_n leaves a `which` outside its cases open.
    op: jax.lax.select_n
    inputs:
      which: {dtype: int32, values: [-1, 3]}
      cases: {count: 3, shape: [2], dtype: float32}
    expect: undefined
