description: >
  Constants past float16's largest value, 65,504. Where weights are stored in float16, as by `openvino:ir=fp16`, they
  saturate. A compressor may leave a tensor alone if most of it is too large, so the share of such values varies.

definitions:
  - &tables
    - {id: one, values: [1.5, -2.25, 3.0, 300000.0, 0.5, -6.0, 7.0, 8.0]}
    - {id: half, values: [1.5, -70000.0, 3.0, 65536.0, 0.5, -1.0e+9, 7.0, 3.0e+38]}
    - {id: all, values: [65520.0, -70000.0, 1.0e+5, 65536.0, 2.5e+6, -1.0e+9, -65520.0, 3.0e+38]}

cases:
  - name: table
    description: Every element of a constant table is read.
    matrix:
      call:
        - {id: jax.numpy.take, op: jax.numpy.take, indices: [8]}
        - {id: onnx.Gather, op: onnx.Gather, indices: [8]}
        - {id: onnx.GatherND, op: onnx.GatherND, indices: [8, 1]}
        - {id: openvino.GatherElements, op: openvino.GatherElements, indices: [8]}
      table: *tables
      dtype: [float32, float64]
      folded: [false, true]
    standard_rows: [{dtype: float32, folded: false, call: onnx.Gather}, {dtype: float32, folded: false, table: half}]
    inputs:
      data: {dtype: $dtype, values: $table.values, constant: true}
      indices: {shape: $call.indices, dtype: int64, values: [3, 7, 0, 5, 1, 6, 2, 4], constant: $folded}
    steps: [{op: $call.op, args: [data, indices]}]

  - name: branch
    description: A constant branch of a select, such as the large negative number of an attention mask.
    matrix:
      op: [jax.numpy.where, onnx.Where, openvino.Select]
      branch: [{id: mask, values: -1.0e+9}, {id: half, values: [1.5, -70000.0, 3.0, 65536.0, 0.5, -1.0e+9, 7.0, 3.0e+38]}]
    standard_rows: [{op: onnx.Where}, {op: openvino.Select, branch: half}]
    inputs:
      condition: {dtype: bool, values: [1, 1, 0, 1, 1, 1, 0, 1]}
      x: {dtype: float32, values: $branch.values, constant: true}
      y: {shape: [8], dtype: float32}
    steps: [{op: $op, args: [condition, x, y]}]

  - name: fill
    description: The fill joins the table as a constant where the gather is lowered.
    op: jax.numpy.take
    matrix: {constant: [false, true]}
    inputs:
      a: {dtype: float32, values: [1.5, -2.25, 3.0, 4.0], constant: $constant}
      indices: {dtype: int32, values: [3, 4, 0]}
    attrs: {mode: fill, fill_value: -1.0e+9}
