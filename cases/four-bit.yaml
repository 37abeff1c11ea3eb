description: int4 and uint4 data. Two share a byte, so a row of odd length starts in the middle of one.

definitions:
  - &rows {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0]}
  - &jax-calls
    - {id: jax.lax.gather, op: jax.lax.gather, indices: [5, 1], attrs: {dimension_numbers: *rows, slice_sizes: [1, 3], mode: fill}}
    - {id: stablehlo.gather, op: stablehlo.gather, indices: [5], attrs: {dimension_numbers: {<<: *rows, index_vector_dim: 1}, slice_sizes: [1, 2]}}
    - {id: jax.numpy.index, op: jax.numpy.index, indices: [5], attrs: {subscript: "x[i, 1:]"}}
    - {id: jax.numpy.take, op: jax.numpy.take, indices: [5], attrs: {axis: 1}}
    - {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, indices: [3, 3], attrs: {axis: 0}}
  - &forms  # of OpenVINO's Gather
    - &even {id: even-rows, data: [5, 4], indices: [3], attrs: {axis: 0}}
    - &odd {id: odd-rows, data: [5, 3], indices: [3], attrs: {axis: 0}}
    - &last {id: last-axis, data: [3, 5], indices: [3], attrs: {axis: 1}}
    - &vector {id: vector, data: [7], indices: [5], attrs: {axis: 0}}
    - &batch {id: batch, data: [3, 3, 3], indices: [3, 3], attrs: {axis: 1, batch_dims: 1}}
    - &inner-batch {id: batch-then-axis, data: [2, 3, 4, 2], indices: [2, 2], attrs: {axis: 2, batch_dims: 1}}
    - {id: scalar, data: [5, 3], indices: [], attrs: {axis: 0}}
    - {id: middle, data: [3, 5, 3], indices: [2, 2], attrs: {axis: 1}}
    - {id: long, data: [33, 129], indices: [65], attrs: {axis: 0}}
    - {id: empty, data: [5, 3], indices: [0], attrs: {axis: 0}}
  - &ways
    - &static {id: static, constant_data: false, constant_indices: false, dynamic: false}
    - &folded {id: folded, constant_data: true, constant_indices: true}
    - &table {id: constant-data, constant_data: true}
    - {id: dynamic, dynamic: true}
    - {id: constant-indices, constant_indices: true}
  - &slices
    op: openvino.Gather
    inputs:
      data: {shape: $form.data, dtype: $dtype, constant: $way.constant_data, dynamic: $way.dynamic}
      indices: {shape: $form.indices, dtype: int32, values: $indices, constant: $way.constant_indices, dynamic: $way.dynamic}
    attrs: $form.attrs
    context: $context
  - &gather
    inputs:
      data: {shape: [5, 3], dtype: $dtype, constant: $way.constant_data, dynamic: $way.dynamic}
      indices: {shape: $call.indices, dtype: int32, values: $indices, constant: $way.constant_indices}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
  - &openvino-calls
    - {id: openvino.GatherElements, op: openvino.GatherElements, indices: [3, 3], attrs: {axis: 0}}
    - {id: openvino.GatherND-row, op: openvino.GatherND, indices: [3, 1]}
    - {id: openvino.GatherND-element, op: openvino.GatherND, indices: [5, 2]}
  - &select
    inputs:
      condition: {shape: [3, 5], dtype: bool, constant: $way.constant_indices}
      x: {shape: [3, 5], dtype: $dtype, constant: $way.constant_data, dynamic: $way.dynamic}
      y: {shape: [3, 5], dtype: $dtype, constant: $way.constant_data, dynamic: $way.dynamic}
    steps: [{op: $op, args: [condition, x, y]}]
  - &selects [jax.lax.select_n, jax.numpy.where, openvino.Select]

cases:
  - name: slices
    description: OpenVINO's Gather has a kernel of its own for packed data.
    <<: *slices
    matrix:
      form: [*even, *odd, *last, *vector, *batch, *inner-batch]
      way: [*static, *folded]
      dtype: [int4, uint4]
      indices: [in_range, negative]
      context: [alone]
      exclude: [{way: folded, indices: in_range}, {way: folded, dtype: uint4}]
    standard_rows: [{form: [even-rows, vector, batch, batch-then-axis], way: folded}, {form: [odd-rows, last-axis], way: static}]

  - name: slices-all
    description: Each form with each subset of constants, alone and then widened.
    tier: full
    <<: *slices
    matrix: {form: *forms, way: *ways, dtype: [int4, uint4], indices: [in_range, negative], context: [alone, cast-after]}

  - name: fill
    description: Zeros for an index out of range must leave the other half of a byte alone.
    op: openvino.Gather
    matrix: {form: [*odd, *last], dtype: [int4, uint4]}
    inputs:
      data: {shape: $form.data, dtype: $dtype}
      indices: {dtype: int32, values: [1, 5, -6]}
    attrs: $form.attrs

  - name: jax
    description: XLA packs an array at a program's edges, and widens it within. The default fill is the dtype's limit.
    <<: *gather
    matrix:
      call: *jax-calls
      way: [*static, *folded]
      dtype: [int4, uint4]
      indices: [in_range, negative]
      exclude: [{way: folded, indices: in_range}, {way: folded, dtype: uint4}]

  - name: jax-all
    description: The same with each subset of constants.
    tier: full
    <<: *gather
    matrix: {call: *jax-calls, way: *ways, dtype: [int4, uint4], indices: [in_range, negative]}

  - name: window
    description: A window that starts in the middle of a byte.
    op: jax.lax.dynamic_slice
    matrix: {dtype: [int4, uint4], start: [0, 1, 9]}
    inputs:
      operand: {shape: [3, 5], dtype: $dtype}
      start_indices: {count: 2, dtype: int32, values: $start}
    attrs: {slice_sizes: [2, 3]}

  - name: elements-and-tuples
    description: Kernels that pick their loop by the element's size in bytes.
    <<: *gather
    matrix:
      call: *openvino-calls
      way: [*static, *folded]
      dtype: [int4, uint4]
      indices: [in_range]
      exclude: [{way: folded, dtype: uint4}]

  - name: select
    description: Branches of an odd number of elements.
    <<: *select
    matrix: {op: *selects, way: [*static, *folded], dtype: [int4, uint4], exclude: [{way: folded, dtype: uint4}]}

  - name: broadcast-branches
    description: A branch is repeated, so half a byte must be copied at a time.
    matrix:
      call: [{id: jax.numpy.where, op: jax.numpy.where, y: [3]}, {id: openvino.Select, op: openvino.Select, y: [2, 3]}]
      small: [[], [3], [2, 1]]
      constant: [false, true]
      dtype: [uint4, int4]
    standard_rows:
      - {call: jax.numpy.where, small: [2, 1], dtype: uint4}
      - {small: [], constant: true, dtype: int4}
      - {call: jax.numpy.where, small: [3], constant: true, dtype: uint4}
    inputs:
      condition: {shape: [2, 3], dtype: bool}
      x: {shape: $small, dtype: $dtype, constant: $constant}
      y: {shape: $call.y, dtype: $dtype}
    steps: [{op: $call.op, args: [condition, x, y]}]

  - name: onnx-refuses
    description: ONNX has 4-bit types from opset 21, and none of its gathers takes them.
    op: onnx.Gather
    inputs:
      data: {shape: [5, 3], dtype: int4}
      indices: {shape: [3], dtype: int64}
    attrs: {opset: 21}
    expect: {reject: data-type}
