description: For each rule of the selects, programs that break it and no other.

definitions:
  - &valid-n {which: [2, 3], which_dtype: int32, last: [2, 3], last_dtype: float32}
  - &valid {condition: [2, 3], condition_dtype: bool, x_dtype: float32, y: [2, 3], y_dtype: float32}

cases:
  - name: select-n
    description: select_n neither broadcasts nor promotes.
    op: jax.lax.select_n
    matrix:
      fault:
        - {id: float-which, rule: which-type, <<: *valid-n, which_dtype: float32}
        - {id: row-which, rule: which-shape, <<: *valid-n, which: [3]}
        - {id: one-element-which, rule: which-shape, <<: *valid-n, which: [1, 1]}
        - {id: three-by-bool, rule: bool-cases, <<: *valid-n, which_dtype: bool}
        - {id: row-case, rule: same-shape, <<: *valid-n, last: [1, 3]}
        - {id: integer-case, rule: same-type, <<: *valid-n, last_dtype: int32}
    inputs:
      which: {shape: $fault.which, dtype: $fault.which_dtype}
      cases:
        - {count: 2, shape: [2, 3], dtype: float32}
        - {shape: $fault.last, dtype: $fault.last_dtype}
    expect: {reject: $fault.rule}

  - name: two-way
    description: Types and broadcasting, each op by its own rules.
    matrix:
      fault:
        - {id: jax.numpy.where-branches, op: jax.numpy.where, rule: broadcast, <<: *valid, y: [2]}
        - {id: jax.numpy.where-condition, op: jax.numpy.where, rule: broadcast, <<: *valid, condition: [2]}
        - {id: onnx.Where-branches, op: onnx.Where, rule: broadcast, <<: *valid, y: [2]}
        - {id: onnx.Where-condition, op: onnx.Where, rule: broadcast, <<: *valid, condition: [2]}
        - {id: onnx.Where-integer-condition, op: onnx.Where, rule: condition-type, <<: *valid, condition_dtype: int32}
        - {id: onnx.Where-two-dtypes, op: onnx.Where, rule: same-type, <<: *valid, y_dtype: int32}
        - {id: onnx.Where-early-bfloat16, op: onnx.Where, rule: data-type, <<: *valid, x_dtype: bfloat16, y_dtype: bfloat16, attrs: {opset: 15}}
        - {id: openvino.Select-branches, op: openvino.Select, rule: branches-broadcast, <<: *valid, y: [2]}
        - {id: openvino.Select-condition, op: openvino.Select, rule: condition-broadcast, <<: *valid, condition: [2]}
        - {id: openvino.Select-widening-condition, op: openvino.Select, rule: condition-broadcast, <<: *valid, condition: [4, 2, 3]}
        - {id: openvino.Select-integer-condition, op: openvino.Select, rule: condition-type, <<: *valid, condition_dtype: int32}
        - {id: openvino.Select-two-dtypes, op: openvino.Select, rule: same-type, <<: *valid, y_dtype: int32}
        - {id: openvino.Select-no-broadcast, op: openvino.Select, rule: same-shape, <<: *valid, y: [3], attrs: {auto_broadcast: none}}
    inputs:
      condition: {shape: $fault.condition, dtype: $fault.condition_dtype}
      x: {shape: [2, 3], dtype: $fault.x_dtype}
      y: {shape: $fault.y, dtype: $fault.y_dtype}
    steps: [{op: $fault.op, args: [condition, x, y], attrs: $fault.attrs}]
    expect: {reject: $fault.rule}
