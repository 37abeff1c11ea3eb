description: Gathers from a tensor that is quantised at run time. Optimisers gather the integers, and move the scales below the gather.

definitions:
  - &calls
    - {id: scalar, op: onnx.Gather, indices: [], attrs: {axis: 2}}
    - {id: vector, op: onnx.Gather, indices: [2], attrs: {axis: 0}}
    - {id: matrix, op: onnx.Gather, indices: [2, 3], attrs: {axis: 2}}
    - {id: channel, op: onnx.Gather, indices: [], attrs: {axis: 1}}
    - {id: channels, op: onnx.Gather, indices: [4], attrs: {axis: -2}}
    - {id: matrix-of-channels, op: onnx.Gather, indices: [2, 2], attrs: {axis: 1}}
    - {id: batch-of-channels, op: openvino.Gather, indices: [3], attrs: {axis: 1, batch_dims: 1}}

cases:
  - name: channel
    description: One scale, or one for each position of axis 1. A gather that changes the rank moves that axis, and a gather along it must pick the scales too.
    matrix: {call: *calls, scale: [[], [3]], constant: [false, true], exclude: [{scale: [[]], constant: true}]}
    standard_rows:
      - {call: [vector, channel, matrix-of-channels], scale: []}
      - {call: [matrix, channels, matrix-of-channels, batch-of-channels], constant: true}
      - {call: [scalar, matrix], scale: [3], constant: false}
    inputs:
      data: {shape: [3, 3, 3], dtype: float32}
      scale: {shape: $scale, dtype: float32, constant: true}
      zero: {shape: $scale, dtype: uint8, values: 0, constant: true}
      indices: {shape: $call.indices, dtype: int64, values: negative, constant: $constant}
    steps:
      - {op: onnx.QuantizeLinear, args: [data, scale, zero], out: stored}
      - {op: onnx.DequantizeLinear, args: [stored, scale, zero], out: restored}
      - {op: $call.op, args: [restored, indices], attrs: $call.attrs}

  - name: channel-crossed
    description: The same for each axis of the scales, with zero points, and among other ops.
    tier: full
    matrix:
      call: *calls
      axis: [0, 1, 2]
      dtype: [int8, uint8]
      constant: [false, true]
      context: [alone, siblings-concat]
    inputs:
      data: {shape: [3, 3, 3], dtype: float32}
      scale: {shape: [3], dtype: float32, constant: true}
      zero: {shape: [3], dtype: $dtype, constant: true}
      indices: {shape: $call.indices, dtype: int64, values: negative, constant: $constant}
    steps:
      - {op: onnx.QuantizeLinear, args: [data, scale, zero], attrs: {axis: $axis}, out: stored}
      - {op: onnx.DequantizeLinear, args: [stored, scale, zero], attrs: {axis: $axis}, out: restored}
      - {op: $call.op, args: [restored, indices], attrs: $call.attrs}
    context: $context

  - name: multiplied
    description: The scales come from a Mul, so they may have fewer axes than the data, and count from its last.
    matrix:
      scale: [[3], [3, 1], [3, 3]]
      axis: [0, 1, 2]
      constant: [false, true]
    standard_rows: [{scale: [3], axis: 0}, {scale: [3, 1], axis: 1}, {scale: [3, 3], axis: 2}]
    inputs:
      data: {shape: [3, 3, 3], dtype: float32}
      step: {dtype: float32, values: 0.5, constant: true}
      zero: {dtype: uint8, values: 0, constant: true}
      scale: {shape: $scale, dtype: float32, constant: true}
      indices: {dtype: int64, values: [2, 0, -2], constant: $constant}
    steps:
      - {op: onnx.QuantizeLinear, args: [data, step, zero], out: stored}
      - {op: onnx.Cast, args: [stored], attrs: {to: float32}, out: wide}
      - {op: onnx.Mul, args: [wide, scale], out: restored}
      - {op: onnx.Gather, args: [restored, indices], attrs: {axis: $axis}}
