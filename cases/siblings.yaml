description: Several gathers of one tensor, which optimisers merge into a Split or into one gather.

definitions:
  - &three-picks
    - {id: in-order, a: 0, b: 1, c: 2}
    - {id: shuffled, a: 2, b: 0, c: 1}
    - {id: from-behind, a: 0, b: -2, c: -1}
    - {id: repeated, a: 0, b: 2, c: 2}
    - {id: same-by-wrapping, a: -1, b: 1, c: 2}

cases:
  - name: unpack
    description: As many constant indices as the axis has positions, as when a model unpacks query, key and value.
    matrix:
      picks: *three-picks
      shape: [[], [1]]
      axis: [0, -1]
      exclude: [{axis: 0, join: arithmetic}]
      join:
        - {id: concat, op: onnx.Concat, args: [first, second, third], attrs: {axis: 0}}
        - {id: arithmetic, op: onnx.Mul, args: [difference, third]}
    standard_rows:
      - {picks: [in-order, from-behind], shape: [], axis: 0}
      - {picks: [shuffled, repeated, same-by-wrapping], shape: [1], axis: -1, join: concat}
    inputs:
      data: {shape: [3, 2, 3], dtype: float32}
      a: {shape: $shape, dtype: int64, values: $picks.a, constant: true}
      b: {shape: $shape, dtype: int64, values: $picks.b, constant: true}
      c: {shape: $shape, dtype: int64, values: $picks.c, constant: true}
    steps:
      - {op: onnx.Gather, args: [data, a], attrs: {axis: $axis}, out: first}
      - {op: onnx.Gather, args: [data, b], attrs: {axis: $axis}, out: second}
      - {op: onnx.Gather, args: [data, c], attrs: {axis: $axis}, out: third}
      - {op: onnx.Sub, args: [first, second], out: difference}
      - $join

  - name: mixed-ranks
    description: A scalar index beside one of shape [1]. Only the first drops its axis.
    matrix: {axis: [0, 1], second: [1, -1]}
    inputs:
      data: {shape: [2, 2, 3], dtype: float32}
      a: {dtype: int64, values: 0, constant: true}
      b: {shape: [1], dtype: int64, values: $second, constant: true}
    steps:
      - {op: onnx.Gather, args: [data, a], attrs: {axis: $axis}, out: first}
      - {op: onnx.Gather, args: [data, b], attrs: {axis: $axis}, out: other}
      - {op: onnx.Sub, args: [first, other]}

  - name: concat
    description: Two gathers and a Concat make one gather only if all three axes agree.
    matrix:
      op: [onnx.Gather, jax.numpy.take]
      axes: [{id: 0-0, a: 0, b: 0}, {id: 1-1, a: 1, b: 1}, {id: 0-1, a: 0, b: 1}]
      concat: [0, 1]
      constant: [false, true]
    standard_rows:
      - {op: onnx.Gather, axes: 0-0, concat: 0, constant: true}
      - {op: onnx.Gather, axes: [1-1, 0-1], concat: 1, constant: false}
    inputs:
      data: {shape: [3, 3], dtype: float32}
      a: {dtype: int64, values: [2, 0, -2], constant: $constant}
      b: {dtype: int64, values: [-1, 1, 1], constant: $constant}
    steps:
      - {op: $op, args: [data, a], attrs: {axis: $axes.a}, out: first}
      - {op: $op, args: [data, b], attrs: {axis: $axes.b}, out: second}
      - {op: onnx.Concat, args: [first, second], attrs: {axis: $concat}}

  - name: vector-concat
    description: Parts of a vector joined again, as in shape arithmetic. The indices' dtypes and ranks may differ.
    matrix:
      indices: [{id: vectors, a: [2], b: [3]}, {id: matrices, a: [2, 2], b: [2, 2]}]
      concat: [0, -1]
      second_dtype: [int32, int64]
      constant: [false, true]
      exclude: [{indices: vectors, concat: -1}]
    standard_rows: [{indices: vectors, second_dtype: int64, constant: true}, {concat: -1, second_dtype: int32, constant: false}]
    inputs:
      data: {shape: [6], dtype: int32}
      a: {shape: $indices.a, dtype: int64, constant: $constant}
      b: {shape: $indices.b, dtype: $second_dtype, values: negative, constant: $constant}
    steps:
      - {op: onnx.Gather, args: [data, a], out: first}
      - {op: onnx.Gather, args: [data, b], out: second}
      - {op: onnx.Concat, args: [first, second], attrs: {axis: $concat}}

  - name: one-attribute-apart
    description: Two calls on the same inputs that differ in one attribute are not one subexpression.
    matrix:
      pair:
        - {id: onnx.Gather-axis, op: onnx.Gather, indices: [3], a: {axis: 0}, b: {axis: 1}}
        - {id: onnx.GatherElements-axis, op: onnx.GatherElements, indices: [3, 3], a: {axis: 0}, b: {axis: 1}}
        - {id: openvino.GatherElements-axis, op: openvino.GatherElements, indices: [3, 3], a: {axis: 0}, b: {axis: 1}}
        - {id: jax.numpy.take-mode, op: jax.numpy.take, indices: [3], a: {axis: 0, mode: clip}, b: {axis: 0, mode: wrap}}
      constant: [false, true]
    standard_rows: [{pair: onnx.GatherElements-axis}, {constant: true}]
    inputs:
      data: {shape: [3, 3], dtype: float32}
      indices: {shape: $pair.indices, dtype: int64, values: negative, constant: $constant}
    steps:
      - {op: $pair.op, args: [data, indices], attrs: $pair.a, out: first}
      - {op: $pair.op, args: [data, indices], attrs: $pair.b, out: second}
      - {op: onnx.Concat, args: [first, second], attrs: {axis: 0}}
