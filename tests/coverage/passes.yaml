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

  - name: turned
    matrix: {first: [1, 2]}
    inputs:
      data: {shape: [$first, 2, 3], dtype: float32, dynamic: [1]}
      index: {dtype: int64, values: 0, constant: true}
      shape: {dtype: int64, values: [-1], constant: true}
    steps:
      - {op: openvino.Gather, args: [data, index], out: picked}
      - {op: onnx.Transpose, args: [picked], out: turned}
      - {op: onnx.Reshape, args: [turned, shape]}

  - name: quantised
    matrix: {source: [restored, stored]}
    inputs:
      data: {shape: [3, 4], dtype: float32}
      scale: {dtype: float32, values: 0.5, constant: true}
      indices: {shape: [2], dtype: int64}
    steps:
      - {op: onnx.QuantizeLinear, args: [data, scale], out: stored}
      - {op: onnx.DequantizeLinear, args: [stored, scale], out: restored}
      - {op: openvino.Gather, args: [$source, indices]}
