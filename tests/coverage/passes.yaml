description: Programs that fire a known pass, each beside a like one that doesn't.

cases:
  - name: range
    description: Only a Range of indices makes a Slice of a Gather.
    matrix: {context: [alone, range-indices]}
    op: onnx.Gather
    inputs:
      data: {shape: [5, 3], dtype: float32}
      indices: {shape: [3], dtype: int64}
    context: $context

  - name: first-version
    matrix: {index: [0, 1]}
    inputs:
      data: {shape: [5, 3], dtype: float32, dynamic: true}
      indices: {dtype: int64, values: $index}
    steps: [{op: openvino.Gather, args: [data, indices], attrs: {version: 1}}]

  - name: identity
    matrix: {indices: [[0, 1, 2], [2, 0, 1]]}
    op: openvino.Gather
    inputs:
      data: {shape: [3, 2], dtype: float32}
      indices: {dtype: int64, values: $indices, constant: true}
    context: neg-after

  - name: row
    op: jax.lax.dynamic_slice
    inputs:
      operand: {shape: [5], dtype: float32}
      start_indices: [{dtype: int32, values: 1}]
    attrs: {slice_sizes: [2]}

  - name: select
    matrix:
      condition: [{id: true, values: true, constant: true}, {id: run-time}]
      context: [alone, neg-after]
    op: openvino.Select
    inputs:
      cond: {shape: [4], dtype: bool, <<: $condition}
      then: {shape: [4], dtype: float32}
      else: {shape: [4], dtype: float32}
    context: $context
