description: Every select among the neighbours that optimisers fuse, fold or move it through.

definitions:
  - &selects [jax.lax.select_n, jax.numpy.where, onnx.Where, openvino.Select]
  - &in-context
    inputs:
      condition: {shape: [2, 3, 4], dtype: bool, constant: $constant.condition}
      x: {shape: [2, 3, 4], dtype: $dtype, constant: $constant.x}
      y: {shape: [2, 3, 4], dtype: $dtype, constant: $constant.y}
    steps: [{op: $op, args: [condition, x, y]}]
    context: $context

cases:
  - name: pairs
    description: Each context with each select, and with each kind of constant.
    <<: *in-context
    combine: pairwise
    matrix:
      op: *selects
      context: [add-before, neg-before, cast-before, transpose-before, reshape-before, select-before, cast-indices, add-after, relu-after, cast-after, sum-after, transpose-around, twice, twice-same, siblings-concat, vmap, vmap-indices, vmap-last]
      constant: [{id: none}, {id: condition, condition: true}, {id: y, y: true}, {id: all, condition: true, x: true, y: true}]
      dtype: [float32, int32]
    standard_rows:
      - {op: [jax.lax.select_n, jax.numpy.where], context: [neg-before, cast-after, vmap-last]}
      - {op: [jax.lax.select_n, onnx.Where], constant: all}
      - {op: jax.numpy.where, context: [add-before, relu-after, transpose-around, vmap-indices]}
      - {op: openvino.Select, context: [cast-after, transpose-around, siblings-concat, vmap]}
      - {op: [jax.lax.select_n, onnx.Where, openvino.Select], context: [neg-before, select-before, relu-after, sum-after], dtype: float32}

  - name: nested-extremes
    description: Two selects fused into one kernel must still copy, and not compute in float32.
    matrix: {op: *selects, dtype: [int32, float32], context: [twice, twice-same]}
    standard_rows:
      - {op: [jax.lax.select_n, jax.numpy.where], dtype: float32, context: twice-same}
      - {op: onnx.Where, dtype: int32, context: twice-same}
      - {op: openvino.Select, dtype: int32, context: twice}
    inputs:
      condition: {shape: [4, 9], dtype: bool}
      x: {shape: [4, 9], dtype: $dtype, values: extremes}
      y: {shape: [4, 9], dtype: $dtype, values: extremes}
    steps: [{op: $op, args: [condition, x, y]}]
    context: $context

  - name: computed-which
    description: An integer `which` that another op makes.
    op: jax.lax.select_n
    matrix: {context: [add-indices, neg-indices, cast-indices, transpose-indices, range-indices, vmap-data], constant: [false, true]}
    standard_rows:
      - {context: [add-indices, neg-indices, cast-indices, range-indices, vmap-data], constant: false}
      - {context: transpose-indices, constant: true}
    inputs:
      which: {shape: [2, 2], dtype: int32, constant: $constant}
      cases: {count: 5, shape: [2, 2], dtype: float32}
    context: $context

  - name: all
    description: Every select in every context with every subset of constants, on float16.
    tier: full
    <<: *in-context
    matrix:
      op: *selects
      context: {generate: contexts}
      constant:
        - {id: none}
        - {id: condition, condition: true}
        - {id: x, x: true}
        - {id: y, y: true}
        - {id: condition+x, condition: true, x: true}
        - {id: condition+y, condition: true, y: true}
        - {id: x+y, x: true, y: true}
        - {id: all, condition: true, x: true, y: true}
      dtype: [float16]
