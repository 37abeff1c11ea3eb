description: Selects whose condition is a comparison, which runtimes fuse into one kernel that may compute in float32.

definitions:
  - &comparisons [onnx.Equal, onnx.Less, onnx.LessOrEqual, onnx.Greater, onnx.GreaterOrEqual]
  - &neighbouring-integers
    id: int32
    dtype: int32
    a: [16777217, 16777216, 2147483647, -2147483647, 33554433, 3, -5]
    b: [16777216, 16777217, 2147483646, -2147483648, 33554433, 3, 4]
  - &special-floats
    id: float32
    dtype: float32
    a: [.nan, .nan, 1, .inf, -0.0, 1.0000001, -2]
    b: [.nan, 1, .nan, .inf, 0, 1, 3]
  - &plain {id: plain, op: onnx.Where, args: [holds, x, y]}
  - &negated {id: negated, op: onnx.Where, args: [fails, x, y]}

cases:
  - &close
    name: close
    description: Values that differ in their last bit, or have no order, steer a select between other values.
    matrix: {comparison: *comparisons, pair: [*neighbouring-integers, *special-floats], select: [*plain, *negated]}
    standard_rows: [{comparison: onnx.Equal}, {pair: float32, select: plain}]
    inputs: &compared
      a: {dtype: $pair.dtype, values: $pair.a}
      b: {dtype: $pair.dtype, values: $pair.b}
      x: {shape: [7], dtype: float32}
      y: {shape: [7], dtype: float32}
    steps:
      - {op: $comparison, args: [a, b], out: holds}
      - {op: onnx.Not, args: [holds], out: fails}
      - $select

  - <<: *close
    name: close-crossed
    tier: full
    matrix:
      comparison: *comparisons
      pair:
        - *neighbouring-integers
        - *special-floats
        - {<<: *neighbouring-integers, id: int64, dtype: int64}
        - {id: uint8, dtype: uint8, a: [255, 128, 127, 0, 200, 3, 1], b: [254, 127, 128, 255, 200, 3, 0]}
        - {id: float16, dtype: float16, a: [.nan, .nan, 1, .inf, -0.0, 2047, -2], b: [.nan, 1, .nan, .inf, 0, 2048, 3]}
      select: [*plain, *negated]
      constant: [false, true]
    standard_rows: null
    inputs:
      <<: *compared
      b: {dtype: $pair.dtype, values: $pair.b, constant: $constant}

  - &fused
    name: fused
    description: Integers that float32 can't hold pass through a select, beside elementwise ops on other values.
    combine: pairwise
    matrix:
      condition: [flags, below, both, nonzero]
      other: [small, rectified, whole, inner]
      shape: [[5], [2, 19]]
      dynamic: [false, true]
    standard_rows:
      - {condition: [both, nonzero], shape: [2, 19]}
      - {other: [small, rectified, whole], dynamic: true}
      - {condition: [flags, below], other: [small, inner], shape: [5]}
    inputs:
      large: {shape: $shape, dtype: int32, values: extremes, dynamic: $dynamic}
      small: {shape: $shape, dtype: int32}
      real: {shape: $shape, dtype: float32}
      limit: {dtype: float32, values: 2, constant: true}
      flags: {shape: $shape, dtype: bool}
    steps:
      - {op: onnx.Relu, args: [real], out: positive}
      - {op: onnx.Less, args: [positive, limit], out: below}
      - {op: onnx.And, args: [below, flags], out: both}
      - {op: onnx.Cast, args: [positive], attrs: {to: bool}, out: nonzero}
      - {op: onnx.Relu, args: [small], out: rectified}
      - {op: onnx.Cast, args: [positive], attrs: {to: int32}, out: whole}
      - {op: onnx.Where, args: [flags, small, large], out: inner}
      - {op: onnx.Where, args: [$condition, large, $other]}

  - {<<: *fused, name: fused-crossed, tier: full, combine: product, standard_rows: null}

  - &uniform
    name: uniform
    description: A constant condition of one value picks a branch, but the result keeps the shape that all three broadcast to.
    combine: pairwise
    matrix:
      condition: [[], [3], [2, 1, 1]]
      value: [true, false]
      x: [[], [1], [2, 3]]
      y: [[3], [2, 1]]
      dynamic: [{id: none}, {id: x, x: true}, {id: y, y: true}]
    standard_rows: [{x: [[1], [2, 3]], y: [3]}, {y: [2, 1], dynamic: [x, y]}]
    inputs:
      condition: {shape: $condition, dtype: bool, values: $value, constant: true}
      X: {shape: $x, dtype: float32, dynamic: $dynamic.x}
      Y: {shape: $y, dtype: float32, dynamic: $dynamic.y}
    op: onnx.Where
    context: neg-after

  - {<<: *uniform, name: uniform-crossed, tier: full, combine: product, standard_rows: null}
