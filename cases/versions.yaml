description: Each opset and version that changed an op. A runtime may have another kernel for each.

definitions:
  - &ends [false, true]
  - &versioned
    inputs:
      data: {shape: [3, 4, 5], dtype: $dtype, constant: $constant}
      indices: {shape: $call.indices, dtype: int64, values: $values, constant: $constant}
    steps: [{op: $call.op, args: [data, indices], attrs: {<<: $call.attrs, opset: $opset}}]
  - &gather {id: onnx.Gather, op: onnx.Gather, indices: [2, 3], attrs: {axis: -2}}
  - &elements {id: onnx.GatherElements, op: onnx.GatherElements, indices: [3, 2, 5], attrs: {axis: 1}}
  - &nd {id: onnx.GatherND, op: onnx.GatherND, indices: [3, 2], attrs: {}}
  - &batched {id: onnx.GatherND-batched, op: onnx.GatherND, indices: [3, 2, 1], attrs: {batch_dims: 1}}

cases:
  - name: onnx
    description: Negative indices come with opset 11, batch_dims with 12 and bfloat16 with 13.
    <<: *versioned
    matrix:
      call: [*gather, *elements, *nd, *batched]
      opset: [1, 11, 12, 13, 21]
      dtype: [float32, bfloat16]
      values: [in_range, negative]
      constant: *ends
      exclude:
        - {opset: 1, call: [onnx.GatherElements, onnx.GatherND, onnx.GatherND-batched]}
        - {opset: 1, values: negative}
        - {opset: 11, call: onnx.GatherND-batched}
        - {opset: 12, call: [onnx.Gather, onnx.GatherElements]}
        - {dtype: bfloat16, opset: [1, 11, 12, 21]}
        - {constant: true, values: in_range}
        - {constant: true, opset: 21}
    standard_rows: [{constant: false}]

  - name: onnx-int32-tuples
    description: GatherND takes int32 indices from opset 29.
    op: onnx.GatherND
    matrix: {values: [in_range, negative]}
    inputs:
      data: {shape: [3, 4, 5], dtype: float32}
      indices: {shape: [6, 2], dtype: int32, values: $values}
    attrs: {opset: 29}

  - name: onnx-where
    description: Where comes with opset 9, and takes bfloat16 from 16.
    op: onnx.Where
    matrix: {opset: [9, 16, 21], dtype: [float32, int64, bfloat16], exclude: [{opset: 9, dtype: bfloat16}]}
    inputs:
      condition: {shape: [4, 1], dtype: bool}
      X: {shape: [4, 3], dtype: $dtype}
      Y: {shape: [3], dtype: $dtype}
    attrs: {opset: $opset}

  - name: openvino
    description: Gather 1 has no batch_dims, and GatherND 5 flattens them into one axis.
    matrix:
      call:
        - {id: openvino.Gather-1, op: openvino.Gather, indices: [2, 3], attrs: {version: 1, axis: -2}}
        - {id: openvino.Gather-1-scalar, op: openvino.Gather, indices: [], attrs: {version: 1, axis: 1}}
        - {id: openvino.Gather-7, op: openvino.Gather, indices: [6], attrs: {version: 7, axis: 0}}
        - {id: openvino.Gather-7-batched, op: openvino.Gather, indices: [3, 2], attrs: {version: 7, axis: 2, batch_dims: -1}}
        - {id: openvino.GatherND-5, op: openvino.GatherND, indices: [6, 2], attrs: {version: 5}}
        - {id: openvino.GatherND-5-batched, op: openvino.GatherND, indices: [3, 2, 1], attrs: {version: 5, batch_dims: 1}}
        - {id: openvino.GatherND-5-flattened, op: openvino.GatherND, indices: [3, 4, 2, 1], attrs: {version: 5, batch_dims: 2}}
      way: [{id: static}, {id: dynamic, dynamic: true}, {id: constant, constant: true}]
    standard_rows: [{way: static}]
    inputs:
      data: {shape: [3, 4, 5], dtype: float32, <<: $way}
      indices: {shape: $call.indices, dtype: int32, <<: $way}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]

  - name: onnx-later-opsets
    description: The opsets that left the ops as they were.
    tier: full
    <<: *versioned
    matrix:
      call: [*gather, *elements, *nd, *batched]
      opset: [14, 15, 16, 18, 19, 20, 22, 23, 24, 25, 26, 27, 28]
      dtype: [float32]
      values: [negative]
      constant: [false]
