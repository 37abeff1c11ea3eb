description: Two-way selects, by broadcasting and by what is constant.

definitions:
  - &ops [jax.numpy.where, onnx.Where, openvino.Select]
  - &subsets
    - &none {id: none}
    - {id: condition, condition: true}
    - {id: x, x: true}
    - {id: y, y: true}
    - {id: condition+x, condition: true, x: true}
    - {id: condition+y, condition: true, y: true}
    - {id: x+y, x: true, y: true}
    - &all {id: all, condition: true, x: true, y: true}
  - &select
    inputs:
      condition: {shape: $shapes.condition, dtype: bool, values: $mask, constant: $constant.condition}
      x: {shape: $shapes.x, dtype: float32, constant: $constant.x}
      y: {shape: $shapes.y, dtype: float32, constant: $constant.y}
    steps: [{op: $op, args: [condition, x, y]}]
  - &broadcasts
    - {id: row-condition, condition: [3], x: [3, 3], y: [3, 3]}
    - {id: column-condition, condition: [4, 1], x: [4, 3], y: [4, 3]}
    - {id: column-x, condition: [4, 3], x: [4, 1], y: [4, 3]}
    - {id: column-y, condition: [4, 3], x: [4, 3], y: [4, 1]}
    - {id: scalar-x, condition: [4, 3], x: [], y: [4, 3]}
    - {id: outer, condition: [4, 3], x: [4, 1], y: [3]}
    - {id: each-its-axis, condition: [2, 1, 1], x: [4, 1], y: [3]}
    - {id: scalar-branches, condition: [4, 3], x: [], y: []}
    - {id: condition-adds-rank, condition: [1, 1, 3], x: [3], y: [3]}
    - {id: rank-6, condition: [2, 1, 2, 1, 3, 1], x: [2, 3, 1, 2, 1, 2], y: [3, 2, 1, 3, 2]}
  - &widening {op: openvino.Select, shapes: [each-its-axis, scalar-branches, condition-adds-rank]}

cases:
  - name: constants
    description: Every subset of constants, on scalars, one element, and a matrix beside a scalar.
    <<: *select
    matrix:
      op: *ops
      shapes:
        - {id: scalars, condition: [], x: [], y: []}
        - {id: ones, condition: [1], x: [1, 1], y: []}
        - {id: scalar-y, condition: [4, 3], x: [4, 3], y: []}
      mask: [in_range]
      constant: *subsets
    standard_rows:
      - {op: jax.numpy.where, shapes: scalar-y, constant: [condition, x, y, x+y]}
      - {op: [jax.numpy.where, onnx.Where], shapes: scalars, constant: none}
      - {op: [jax.numpy.where, onnx.Where], shapes: scalar-y, constant: [condition+x, condition+y]}
      - {op: openvino.Select, shapes: scalar-y, constant: all}

  - name: broadcast
    description: Each input broadcast along each kind of axis. Only OpenVINO's condition may not widen the result.
    <<: *select
    matrix: {op: *ops, shapes: *broadcasts, mask: [in_range], constant: [*none, *all], exclude: [*widening]}
    standard_rows:
      - {op: jax.numpy.where, constant: none}
      - {shapes: rank-6, constant: none}
      - {op: openvino.Select, shapes: row-condition, constant: none}

  - name: uniform
    description: A condition that is all true or all false picks one branch, which must still be broadcast.
    <<: *select
    matrix:
      op: *ops
      shapes:
        - {id: scalar-condition, condition: [], x: [4, 1], y: [3]}
        - {id: small-branches, condition: [4, 3], x: [3], y: [1, 1]}
        - {id: small-x, condition: [4, 3], x: [3], y: [4, 3]}
      mask: [true, false]
      constant: [*none, {id: condition, condition: true, x: false, y: false}]
      exclude: [{op: openvino.Select, shapes: small-branches}]
    standard_rows:
      - {op: jax.numpy.where, shapes: small-branches, mask: true, constant: condition}
      - {op: [jax.numpy.where, onnx.Where], shapes: scalar-condition, mask: false, constant: condition}
      - {op: openvino.Select, shapes: small-x, mask: true, constant: condition}

  - name: masking
    description: A constant scalar branch, as in attention masks, where a multiply or an add looks cheaper.
    matrix:
      op: *ops
      scalar: [0.0, -0.0, -.inf]
      order: [{id: first, args: [condition, scalar, tensor]}, {id: second, args: [condition, tensor, scalar]}]
    standard_rows:
      - {op: jax.numpy.where, scalar: -0.0, order: first}
      - {op: onnx.Where, scalar: -.inf, order: first}
      - {op: openvino.Select, scalar: 0.0, order: first}
    inputs:
      condition: {shape: [3, 17], dtype: bool}
      tensor: {shape: [3, 17], dtype: float32, values: extremes}
      scalar: {dtype: float32, values: $scalar, constant: true}
    steps: [{op: $op, args: $order.args}]

  - name: same-branches
    description: One tensor as both branches is still broadcast by the condition.
    matrix: {op: [jax.numpy.where, onnx.Where]}
    inputs:
      condition: {shape: [4, 1], dtype: bool}
      x: {shape: [3], dtype: float32}
    steps: [{op: $op, args: [condition, x, x]}]

  - name: integer-condition
    description: Any integer but 0 is true, also one whose low bits are 0.
    op: jax.numpy.where
    matrix:
      condition:
        - {id: int8, dtype: int8, values: [0, 1, -1, 2, -128, 0]}
        - {id: int32, dtype: int32, values: [0, 1, -1, 256, -2147483648, 0]}
        - {id: uint64, dtype: uint64, values: [0, 1, 2, 65536, 4294967296, 0]}
    inputs:
      condition: $condition
      x: {shape: [6], dtype: float32}
      y: {shape: [6], dtype: float32}

  - name: auto-broadcast
    description: OpenVINO's other two rules for broadcasting.
    op: openvino.Select
    matrix:
      rule: [{id: none, name: none, other: [2, 4, 3]}, {id: pdpd, name: pdpd, other: [1, 4, 3]}]
      constant: [false, true]
    inputs:
      cond: {shape: $rule.other, dtype: bool, constant: $constant}
      then: {shape: [2, 4, 3], dtype: float32, constant: $constant}
      else: {shape: $rule.other, dtype: float32, constant: $constant}
    attrs: {auto_broadcast: $rule.name}

  - name: no-broadcast
    description: Equal shapes must do for every rule, though a plugin may store a scalar or a constant in another rank.
    op: openvino.Select
    matrix:
      shape: [[], [1], [3], [2, 1]]
      constant: *subsets
    standard_rows: [{shape: [[]]}, {shape: [[1]], constant: y}]
    inputs:
      cond: {shape: $shape, dtype: bool, constant: $constant.condition}
      then: {shape: $shape, dtype: float32, constant: $constant.x}
      else: {shape: $shape, dtype: float32, constant: $constant.y}
    attrs: {auto_broadcast: none}

  - name: all-broadcasts
    description: Every way for three inputs to broadcast to a matrix.
    tier: full
    matrix:
      op: [jax.numpy.where, onnx.Where]
      condition: &parts [[], [1], [3], [4, 1], [1, 3], [4, 3]]
      x: *parts
      y: *parts
      constant: [false, true]
    inputs:
      condition: {shape: $condition, dtype: bool, constant: $constant}
      x: {shape: $x, dtype: int32}
      y: {shape: $y, dtype: int32}
    steps: [{op: $op, args: [condition, x, y]}]
