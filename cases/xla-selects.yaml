description: What XLA's algebraic simplifier does to a select, whose condition or branches it knows something about.

definitions:
  - &compared
    inputs:
      a: {dtype: $data.dtype, values: $data.a}
      b: {dtype: $data.dtype, values: $data.b}
    steps:
      - {op: $comparison, args: [a, b], out: condition}
      - {op: jax.numpy.where, args: $order.args}
  - &orders [{id: same, args: [condition, a, b]}, {id: swapped, args: [condition, b, a]}]
  - &floats {id: float32, dtype: float32, a: [1, 2, 3, .nan, 4, -0.0, 0.0], b: [2, 2, 1, 5, .nan, 0.0, -0.0]}

cases:
  - name: compared-branches
    description: The condition compares the branches, which looks like a minimum or maximum and isn't one for NaN or -0.0.
    <<: *compared
    matrix: {comparison: [onnx.Equal, onnx.Less, onnx.GreaterOrEqual], order: *orders, data: [*floats]}

  - name: compared-booleans
    description: The same on bool, where the select becomes one of its branches.
    <<: *compared
    matrix:
      comparison: [onnx.Equal]
      order: *orders
      data: [{id: bool, dtype: bool, a: [false, false, true, true], b: [false, true, false, true]}]

  - name: all-comparisons
    description: The other comparisons, and other dtypes.
    tier: full
    <<: *compared
    matrix:
      comparison: [onnx.Equal, onnx.Less, onnx.LessOrEqual, onnx.Greater, onnx.GreaterOrEqual]
      order: *orders
      data:
        - {<<: *floats, id: float16, dtype: float16}
        - {id: int32, dtype: int32, a: [1, 2, -3], b: [2, 2, 1]}
        - {id: uint8, dtype: uint8, a: [1, 2, 200], b: [2, 2, 1]}

  - name: boolean-branches
    description: Constant bool branches, which make the select its condition or the negation, at the branches' shape.
    op: jax.numpy.where
    matrix:
      branches:
        - {id: true-false, x: true, y: false}
        - {id: false-true, x: false, y: true}
        - {id: nearly-true-false, x: [true, true, true, true, true, false], y: false}
    inputs:
      condition: {dtype: bool, values: [true, false, true]}
      x: {shape: [2, 3], dtype: bool, values: $branches.x, constant: true}
      y: {shape: [2, 3], dtype: bool, values: $branches.y, constant: true}

  - name: related
    description: A negated condition, one value in both branches, or a select of a select by the same or the opposite condition.
    matrix:
      form:
        - {id: negated, args: [opposite, x, y]}
        - {id: one-branch, args: [condition, x, x]}
        - {id: nested, args: [condition, inner, x]}
        - {id: nested-opposite, args: [opposite, inner, x]}
      op: [jax.numpy.where, jax.lax.select_n]
    inputs:
      condition: {shape: [2, 3], dtype: bool}
      x: {shape: [2, 3], dtype: float32}
      y: {shape: [2, 3], dtype: float32}
      z: {shape: [2, 3], dtype: float32}
    steps:
      - {op: onnx.Not, args: [condition], out: opposite}
      - {op: $op, args: [condition, y, z], out: inner}
      - {op: $op, args: $form.args}

  - name: scaled-branches
    description: A product with a select of the constants 1 and 0, which is moved into the select.
    matrix: {dtype: [float32, int32], ones: [{id: first, x: 1, y: 0}, {id: second, x: 0, y: 1}]}
    inputs:
      condition: {dtype: bool, values: [true, false, true, false]}
      x: {dtype: $dtype, values: $ones.x, constant: true}
      y: {dtype: $dtype, values: $ones.y, constant: true}
      factor: {dtype: $dtype, values: [2, 3, 4, 5]}
    steps:
      - {op: jax.numpy.where, args: [condition, x, y], out: mask}
      - {op: onnx.Mul, args: [mask, factor]}
