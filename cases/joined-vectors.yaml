description: Vectors that are taken apart and joined again, as in shape arithmetic, where optimisers assume that all of it is that simple.

definitions:
  - &vector-pairs
    - {id: vector, data: [5], a: [2], b: [3], first: {axis: 0}, second: {axis: -1}}
    - {id: rows, data: [3, 3], a: [], b: [], first: {axis: 0}, second: {axis: 0}}
    - {id: row-and-column, data: [3, 3], a: [], b: [], first: {axis: 0}, second: {axis: 1}}
    - {id: batch, data: [3, 4], a: [3], b: [3], first: {axis: 1, batch_dims: 1}, second: {axis: 1, batch_dims: 1}}
    - {id: batch-and-row, data: [3, 4], a: [3], b: [], first: {axis: 1, batch_dims: 1}, second: {axis: 0}}
  - &two-gathers
    - {op: openvino.Gather, args: [data, a], attrs: $form.first, out: first}
    - {op: openvino.Gather, args: [data, b], attrs: $form.second, out: second}
    - {op: onnx.Concat, args: [first, second], attrs: {axis: 0}}

cases:
  - name: two-gathers
    description: Two gathers of one tensor that each give a vector. One gather can replace them only along the first axis and without batch dims.
    matrix: {form: *vector-pairs, constant: [false, true]}
    standard_rows: [{form: rows}, {constant: false}]
    inputs:
      data: {shape: $form.data, dtype: float32}
      a: {shape: $form.a, dtype: int32, values: negative, constant: $constant}
      b: {shape: $form.b, dtype: int32, constant: $constant}
    steps: *two-gathers

  - name: two-gathers-crossed
    description: The same with indices of two dtypes, which one gather can't take as they are.
    tier: full
    matrix:
      form: *vector-pairs
      dtypes: [{id: int8-uint8, a: int8, b: uint8}, {id: int32-uint64, a: int32, b: uint64}, {id: int64-int16, a: int64, b: int16}]
      constant: [false, true]
      dynamic: [false, true]
    inputs:
      data: {shape: $form.data, dtype: float32, dynamic: $dynamic}
      a: {shape: $form.a, dtype: $dtypes.a, values: negative, constant: $constant}
      b: {shape: $form.b, dtype: $dtypes.b, constant: $constant}
    steps: *two-gathers

  - &element
    name: element
    description: One element is picked, perhaps combined with another scalar, and made a vector again. The gather can give the vector itself, unless the scalar has another user.
    combine: pairwise
    matrix:
      scalar: [picked, difference, square, both]
      use:
        - {id: unsqueeze, op: onnx.Neg, args: [vector]}
        - {id: reshape, op: onnx.Reshape, args: [$scalar, shape]}
        - {id: shared, op: onnx.Sub, args: [vector, picked]}
        - {id: concat, op: onnx.Concat, args: [vector, data], attrs: {axis: 0}}
      constant: [false, true]
      dynamic: [false, true]
      dtype: [int32, float32]
    inputs:
      data: {shape: [5], dtype: $dtype, dynamic: $dynamic}
      other: {shape: [], dtype: $dtype, constant: $constant}
      index: {dtype: int64, values: -2, constant: $constant}
      zero: {dtype: int64, values: 0, constant: true}
      shape: {dtype: int64, values: [-1], constant: true}
    steps:
      - {op: onnx.Gather, args: [data, index], out: picked}
      - {op: onnx.Gather, args: [data, zero], out: head}
      - {op: onnx.Sub, args: [other, picked], out: difference}
      - {op: onnx.Mul, args: [picked, picked], out: square}
      - {op: onnx.Sub, args: [picked, head], out: both}
      - {op: onnx.Unsqueeze, args: [$scalar], attrs: {axes: [0]}, out: vector}
      - $use

  - {<<: *element, name: element-crossed, tier: full, combine: product}

  - &part
    name: part
    description: One constant index into a Concat names one of its inputs only if each has one element.
    combine: pairwise
    matrix:
      parts:
        - {id: ones, a: [1], b: [1], c: [1], axis: 0}
        - {id: uneven, a: [2], b: [1], c: [3], axis: 0}
        - {id: one-empty, a: [0], b: [2], c: [1], axis: 0}
        - {id: column, a: [1, 1], b: [1, 1], c: [1, 1], axis: 0}
        - {id: row, a: [1, 1], b: [1, 1], c: [1, 1], axis: 1}
      index: [0, -1]
      shape: [[], [1], [1, 1]]
      context: [alone, neg-after]
    inputs:
      a: {shape: $parts.a, dtype: float32}
      b: {shape: $parts.b, dtype: float32, constant: true}
      c: {shape: $parts.c, dtype: float32}
      index: {shape: $shape, dtype: int64, values: $index, constant: true}
    steps:
      - {op: onnx.Concat, args: [a, b, c], attrs: {axis: $parts.axis}, out: joined}
      - {op: onnx.Gather, args: [joined, index]}
    context: $context

  - {<<: *part, name: part-crossed, tier: full, combine: product}

  - name: part-made-by
    description: The same where the input is made by another op, which may have several results.
    matrix: {part: [negated, head, largest, place], shape: [[], [1]]}
    inputs:
      data: {dtype: int32, values: [3, 9, -4, 7]}
      other: {shape: [1], dtype: int64}
      index: {shape: $shape, dtype: int64, values: 0, constant: true}
    steps:
      - {op: onnx.Cast, args: [data], attrs: {to: int64}, out: wide}
      - {op: onnx.Neg, args: [other], out: negated}
      - {op: onnx.Slice, args: [wide], attrs: {starts: [0], ends: [1]}, out: head}
      - {op: onnx.TopK, args: [wide], attrs: {k: 1}, out: largest}
      - {op: onnx.TopK, args: [wide], attrs: {k: 1, output: indices}, out: place}
      - {op: onnx.Concat, args: [$part, other], attrs: {axis: 0}, out: joined}
      - {op: onnx.Gather, args: [joined, index]}

  - name: joined-matrices
    description: A constant index into a Concat of matrices, one of which may have a dynamic axis, and then a row of the result.
    matrix:
      call: [{id: jax.numpy.take, op: jax.numpy.take, mode: clip}, {id: onnx.Gather, op: onnx.Gather}]
      axis: [0, 1]
      dynamic: [[], [0], [1]]
    standard_rows: [{axis: 0, dynamic: [0]}, {axis: 1, dynamic: [[], [1]]}]
    inputs:
      first: {shape: [1, 1], dtype: int64, dynamic: $dynamic}
      second: {shape: [1, 1], dtype: int64}
      column: {dtype: int32, values: [0], constant: true}
      row: {dtype: int64, values: 0}
      head: {shape: [1], dtype: int64}
    steps:
      - {op: onnx.Concat, args: [first, second], attrs: {axis: $axis}, out: joined}
      - {op: $call.op, args: [joined, column], attrs: {axis: $axis, mode: $call.mode}, out: part}
      - {op: $call.op, args: [part, row], attrs: {axis: 0, mode: $call.mode}, out: vector}
      - {op: onnx.Concat, args: [head, vector], attrs: {axis: 0}}
