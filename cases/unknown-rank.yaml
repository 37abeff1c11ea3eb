description: Inputs declared without a shape, so that no check or rewrite can know their rank before they are fed.

definitions:
  - &calls
    - &gather {id: onnx.Gather, op: onnx.Gather, data: [2, 3, 4], indices: [2, 2], attrs: {axis: -2}}
    - &scalar {id: onnx.Gather-scalar, op: onnx.Gather, data: [3, 4], indices: [], attrs: {axis: 1}}
    - &elements {id: onnx.GatherElements, op: onnx.GatherElements, data: [3, 4], indices: [3, 2], attrs: {axis: -1}}
    - &tuples {id: onnx.GatherND, op: onnx.GatherND, data: [2, 3, 4], indices: [2, 2, 1], attrs: {batch_dims: 1}}
    - {id: openvino.Gather, op: openvino.Gather, data: [2, 3, 4], indices: [2, 2], attrs: {axis: -1, batch_dims: -1}}
    - {id: openvino.GatherND, op: openvino.GatherND, data: [2, 3, 4], indices: [2, 3, 1], attrs: {batch_dims: 2}}
  - &hidden
    - &data {id: data, data: rank, constant_indices: false}
    - &indices {id: indices, indices: rank}
    - &both {id: both, data: rank, indices: rank}
    - &constant {id: data-and-constant-indices, data: rank, indices: false, constant_indices: true}
  - &valid
    inputs:
      data: {shape: $call.data, dtype: float32, dynamic: $hidden.data}
      indices: {shape: $call.indices, dtype: int64, values: negative, dynamic: $hidden.indices, constant: $hidden.constant_indices}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
    context: $context

cases:
  - name: gather
    description: A negative axis or batch_dims can only be resolved at run time.
    <<: *valid
    matrix: {call: *calls, hidden: [*data, *indices], context: [alone]}

  - name: neighbours
    description: Rewrites that read a rank, and may take an unknown one for 0.
    <<: *valid
    matrix:
      call: [*gather, *scalar]
      hidden: [*constant]
      context: [transpose-around, unsqueeze-after, siblings-concat, add-after]

  - name: neighbours-all
    description: Each gather in every context.
    tier: full
    <<: *valid
    matrix: {call: [*gather, *scalar, *elements, *tuples], hidden: [*indices, *both, *constant], context: {generate: contexts}}

  - name: select
    description: A select must broadcast whatever it is fed.
    matrix:
      op: [onnx.Where, openvino.Select]
      hidden: [{id: condition, condition: rank}, {id: branch, x: rank}]
      shapes: [{id: wide, condition: [2, 3], x: [2, 3]}, {id: scalars, condition: [], x: []}]
    inputs:
      condition: {shape: $shapes.condition, dtype: bool, dynamic: $hidden.condition}
      x: {shape: $shapes.x, dtype: float32, dynamic: $hidden.x}
      y: {shape: [3], dtype: float32}
    steps: [{op: $op, args: [condition, x, y]}]

  - name: rules
    description: Shape inference usually enforces the rules on ranks. Here the kernel has to.
    matrix:
      fault:
        - {id: Gather-scalar-data, op: onnx.Gather, data: [], indices: [2], rule: axis-range}
        - {id: Gather-high-axis, op: onnx.Gather, data: [3, 4], indices: [2], attrs: {axis: 2}, rule: axis-range}
        - {id: Gather-low-axis, op: onnx.Gather, data: [3, 4], indices: [2], attrs: {axis: -3}, rule: axis-range}
        - {id: GatherElements-high-axis, op: onnx.GatherElements, data: [3], indices: [2], attrs: {axis: 1}, rule: axis-range}
        - {id: GatherElements-scalar-indices, op: onnx.GatherElements, data: [3], indices: [], rule: same-rank}
        - {id: GatherElements-more-axes, op: onnx.GatherElements, data: [3], indices: [2, 1], rule: same-rank}
        - {id: GatherND-scalar-data, op: onnx.GatherND, data: [], indices: [1], rule: min-rank}
        - {id: GatherND-scalar-indices, op: onnx.GatherND, data: [3], indices: [], rule: min-rank}
        - {id: GatherND-long-tuples, op: onnx.GatherND, data: [3, 4], indices: [2, 3], rule: tuple-length}
        - {id: GatherND-all-batch, op: onnx.GatherND, data: [2, 1], indices: [2, 1], attrs: {batch_dims: 2}, rule: batch-dims-range}
        - {id: GatherND-long-batch, op: onnx.GatherND, data: [2, 3, 4, 5], indices: [1], attrs: {batch_dims: 3}, rule: batch-dims-range}
    inputs:
      data: {shape: $fault.data, dtype: float32, dynamic: rank}
      indices: {shape: $fault.indices, dtype: int64, dynamic: rank}
    steps: [{op: $fault.op, args: [data, indices], attrs: $fault.attrs}]
    expect: {reject: $fault.rule}
