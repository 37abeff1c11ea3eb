description: Arithmetic and casts beside a gather, which optimisers move to its other side or fuse into it.

definitions:
  - &calls
    - {id: element, data: [4], indices: [], attrs: {axis: 0}}
    - {id: row, data: [4, 3], indices: [], attrs: {axis: 0}}
    - {id: rows, data: [4, 3], indices: [5], attrs: {axis: 0}}
    - {id: matrix, data: [4], indices: [2, 3], attrs: {axis: 0}}
    - {id: batch, data: [4, 3], indices: [4], attrs: {axis: 1, batch_dims: 1}}
  - &add {id: add, op: onnx.Add, args: [picked, operand]}
  - &mul {id: mul, op: onnx.Mul, args: [picked, operand]}
  - &subtracted-from {id: subtracted-from, op: onnx.Sub, args: [operand, picked]}
  - &squares
    - {id: first-dropped, data: [1, 3, 3], indices: [], axis: 0}
    - {id: middle-dropped, data: [3, 1, 3], indices: [], axis: 1}
    - {id: last-dropped, data: [3, 3, 1], indices: [], axis: 2}
    - {id: last-picked, data: [3, 3, 2], indices: [], axis: 2}
    - {id: rows, data: [3, 3], indices: [3], axis: 0}

cases:
  - name: one-number
    description: A constant of one element can be applied before the gather, but its rank still broadcasts the result.
    matrix: {call: *calls, operand: [[1], [1, 1], [1, 1, 1]]}
    standard_rows:
      - {call: [element, row, batch], operand: [1]}
      - {call: rows, operand: [1, 1]}
      - {call: matrix, operand: [1, 1, 1]}
    inputs:
      data: {shape: $call.data, dtype: float32}
      indices: {shape: $call.indices, dtype: int32}
      operand: {shape: $operand, dtype: float32, values: 3, constant: true}
    steps:
      - {op: openvino.Gather, args: [data, indices], attrs: $call.attrs, out: picked}
      - {op: onnx.Add, args: [picked, operand]}

  - name: one-number-crossed
    description: The same for other arithmetic, with dynamic data and constant indices.
    tier: full
    matrix:
      call: *calls
      operand: [[], [1], [1, 1], [1, 1, 1]]
      arithmetic: [*add, *mul, *subtracted-from]
      dynamic: [false, true]
      constant: [false, true]
    inputs:
      data: {shape: $call.data, dtype: float32, dynamic: $dynamic}
      indices: {shape: $call.indices, dtype: int32, constant: $constant}
      operand: {shape: $operand, dtype: float32, values: 3, constant: true}
    steps:
      - {op: openvino.Gather, args: [data, indices], attrs: $call.attrs, out: picked}
      - $arithmetic

  - name: one-axis
    description: A constant that varies along one axis of the result. Equal sizes hide which axis of the data that is.
    matrix: {call: *squares, operand: [[3], [3, 1], [1, 3]]}
    standard_rows:
      - {call: [first-dropped, rows], operand: [1, 3]}
      - {call: [middle-dropped, last-picked], operand: [3, 1]}
      - {call: last-dropped, operand: [3]}
    inputs:
      data: {shape: $call.data, dtype: float32}
      indices: {shape: $call.indices, dtype: int64, values: 0, constant: true}
      operand: {shape: $operand, dtype: float32, constant: true}
    steps:
      - {op: onnx.Gather, args: [data, indices], attrs: {axis: $call.axis}, out: picked}
      - {op: onnx.Add, args: [picked, operand], out: sum}
      - {op: onnx.Relu, args: [sum]}

  - name: one-axis-crossed
    description: The same for other arithmetic, and with a layout op after the gather.
    tier: full
    matrix:
      call: *squares
      operand: [[3], [3, 1], [1, 3]]
      arithmetic: [*add, *mul, *subtracted-from]
      context: [alone, unsqueeze-after, transpose-before]
    inputs:
      data: {shape: $call.data, dtype: float32}
      indices: {shape: $call.indices, dtype: int64, values: 0, constant: true}
      operand: {shape: $operand, dtype: float32, constant: true}
    steps:
      - {op: onnx.Gather, args: [data, indices], attrs: {axis: $call.axis}, out: picked}
      - $arithmetic
    context: $context

  - &cast
    name: cast
    description: A Cast before or after the gather, which one kernel may do as it copies, at lengths on both sides of a vector register's.
    combine: pairwise
    matrix:
      dtypes:
        - {id: float16-float32, from: float16, to: float32}
        - {id: bfloat16-float32, from: bfloat16, to: float32}
        - {id: float32-float16, from: float32, to: float16}
        - {id: int8-int32, from: int8, to: int32}
      call:
        - {id: row, data: [5, 3], indices: [], attrs: {axis: 0}}
        - {id: elements, data: [40], indices: [19], attrs: {axis: 0}}
        - {id: long-rows, data: [5, 37], indices: [3], attrs: {axis: 0}}
        - {id: batch, data: [3, 2, 5], indices: [3, 9], attrs: {axis: 2, batch_dims: 1}}
      way: [{id: static}, {id: dynamic, dynamic: true}, {id: constant, constant: true}]
      cast:
        - {id: before, op: openvino.Gather, args: [cast, indices], attrs: $call.attrs}
        - {id: after, op: onnx.Cast, args: [picked], attrs: {to: $dtypes.to}}
    standard_rows:
      - {dtypes: [float16-float32, bfloat16-float32], way: [dynamic, constant]}
      - {dtypes: [float32-float16, int8-int32], way: [static, constant]}
    inputs:
      data: {shape: $call.data, dtype: $dtypes.from}
      indices: {shape: $call.indices, dtype: int32, values: negative, <<: $way}
    steps:
      - {op: onnx.Cast, args: [data], attrs: {to: $dtypes.to}, out: cast}
      - {op: openvino.Gather, args: [data, indices], attrs: $call.attrs, out: picked}
      - $cast

  - {<<: *cast, name: cast-crossed, tier: full, combine: product, standard_rows: null}
