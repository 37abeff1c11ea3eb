description: Constant tables of narrow numbers that are widened and scaled before a gather, which optimisers fuse into the gather.

definitions:
  - &scalings
    - {id: tensor, table: [4, 6], scale: [], zero: []}
    - {id: row, table: [4, 6], scale: [4, 1], zero: [4, 1]}
    - {id: element, table: [4, 6], scale: [4, 6], zero: [4, 6]}
    - {id: row-zero-only, table: [4, 6], scale: [1, 1], zero: [4, 1]}
    - {id: row-scale-only, table: [4, 6], scale: [4, 1], zero: [1]}
    - {id: column-zero, table: [4, 6], scale: [4, 1], zero: [1, 6]}
    - {id: wider-scale, table: [4, 1], scale: [4, 6], zero: []}
    - {id: deeper-scale, table: [4, 6], scale: [1, 1, 1], zero: []}
    - {id: plane, table: [4, 3, 2], scale: [4, 1, 1], zero: [4, 1, 1]}
    - {id: group, table: [4, 3, 2], scale: [4, 3, 1], zero: [4, 1, 1]}
    - {id: vector, table: [4], scale: [4], zero: []}
  - &first-and-last [{id: first, indices: [3], attrs: {axis: 0}}, {id: last, indices: [], attrs: {axis: -1}}]
  - &widen {op: onnx.Cast, args: [table], attrs: {to: float32}, out: wide}
  - &lookups
    - {id: scalar, indices: [], attrs: {axis: 0}}
    - {id: matrix, indices: [2, 5], attrs: {axis: 0}}
    - {id: columns, indices: [9], attrs: {axis: 1}}
    - {id: batch, indices: [4, 2], attrs: {axis: 1, batch_dims: 1}}
    - {id: batch-of-scalars, indices: [4], attrs: {axis: -1, batch_dims: 1}}
  - &ways [{id: static}, {id: dynamic, dynamic: true}, {id: constant, constant: true}]
  - &int8 {id: int8, dtype: int8, source: weights}
  - &float16 {id: float16, dtype: float16, source: wide}
  - &fractions {id: float32, dtype: float32, scales: [0.5, 1.5, 2, 0.25]}
  - &integers {id: int32, dtype: int32, scales: [1, 3, 2, 5]}
  - &cast-before {id: before, op: onnx.Gather, args: [cast, indices]}
  - &cast-after {id: after, op: onnx.Cast, args: [picked], attrs: {to: $to}}

cases:
  - name: scales
    description: Each shape of scale and zero point that broadcasts against the table, or broadcasts the table.
    matrix: {form: *scalings, call: *first-and-last}
    standard_rows: [{form: [wider-scale, deeper-scale]}, {call: last}]
    inputs:
      table: {shape: $form.table, dtype: uint8, constant: true}
      zero: {shape: $form.zero, dtype: float32, constant: true}
      scale: {shape: $form.scale, dtype: float32, constant: true}
      indices: {shape: $call.indices, dtype: int32, values: negative}
    steps:
      - *widen
      - {op: onnx.Sub, args: [wide, zero], out: shifted}
      - {op: onnx.Mul, args: [shifted, scale], out: weights}
      - {op: onnx.Gather, args: [weights, indices], attrs: $call.attrs}

  - name: scales-crossed
    description: The same without a zero point, with the factors swapped, and with each of the others given at run time.
    tier: full
    matrix:
      form: *scalings
      call: *first-and-last
      factors: [[wide, scale], [scale, shifted]]
      run_time: [{id: none, zero: true, scale: true}, {id: zero, scale: true}, {id: scale, zero: true}]
      exclude: [{factors: [wide, scale], run_time: zero}]
    inputs:
      table: {shape: $form.table, dtype: uint8, constant: true}
      zero: {shape: $form.zero, dtype: float32, constant: $run_time.zero}
      scale: {shape: $form.scale, dtype: float32, constant: $run_time.scale}
      indices: {shape: $call.indices, dtype: int32, values: negative}
    steps:
      - *widen
      - {op: onnx.Sub, args: [wide, zero], out: shifted}
      - {op: onnx.Mul, args: $factors, out: weights}
      - {op: onnx.Gather, args: [weights, indices], attrs: $call.attrs}

  - name: groups
    description: A table that is scaled in groups and then reshaped. The Reshape needn't merge the groups into the rows.
    matrix:
      scale: [[4, 3, 1], [4, 1, 1], []]
      shape: [[4, 6], [12, 2], [-1, 4], [4, 2, 3]]
      constant: [true, false]
      exclude: [{constant: false, shape: [[12, 2], [-1, 4]]}]
    standard_rows: [{scale: [4, 3, 1], shape: [12, 2]}, {scale: [4, 1, 1], shape: [-1, 4]}, {scale: [], constant: false}]
    inputs:
      table: {shape: [4, 3, 2], dtype: int8, constant: true}
      scale: {shape: $scale, dtype: float32, constant: $constant}
      shape: {dtype: int64, values: $shape, constant: true}
      indices: {shape: [3], dtype: int32}
    steps:
      - *widen
      - {op: onnx.Mul, args: [wide, scale], out: scaled}
      - {op: onnx.Reshape, args: [scaled, shape], out: weights}
      - {op: onnx.Gather, args: [weights, indices]}

  - name: groups-crossed
    description: The same with a stored zero point, scales that are stored as float16, and each axis.
    tier: full
    matrix:
      scale: [[4, 3, 1], [4, 1, 1], [1, 1, 1], [4, 3, 2]]
      zero: [[4, 3, 1], []]
      shape: [[4, 6], [12, 2], [24], [4, 2, 3]]
      scale_dtype: [float32, float16]
      axis: [0, -1]
    inputs:
      table: {shape: [4, 3, 2], dtype: uint8, constant: true}
      zero: {shape: $zero, dtype: uint8, constant: true}
      scale: {shape: $scale, dtype: $scale_dtype, constant: true}
      shape: {dtype: int64, values: $shape, constant: true}
      indices: {shape: [3], dtype: int32}
    steps:
      - *widen
      - {op: onnx.Cast, args: [zero], attrs: {to: float32}, out: wide_zero}
      - {op: onnx.Cast, args: [scale], attrs: {to: float32}, out: wide_scale}
      - {op: onnx.Sub, args: [wide, wide_zero], out: shifted}
      - {op: onnx.Mul, args: [shifted, wide_scale], out: scaled}
      - {op: onnx.Reshape, args: [scaled, shape], out: weights}
      - {op: onnx.Gather, args: [weights, indices], attrs: {axis: $axis}}

  - &casts
    name: casts
    description: A further Cast before or after the gather. The weights are whole numbers, though the scales may not be.
    matrix: {scaled: [*fractions, *integers], to: [float16, int32, uint8, bool], cast: [*cast-before, *cast-after]}
    standard_rows:
      - {scaled: float32, to: [float16, int32, bool], cast: after}
      - {scaled: float32, to: uint8, cast: before}
      - {scaled: int32, to: [float16, int32], cast: before}
    inputs:
      table: {shape: [4, 3], dtype: int8, values: [4, 8, 0, 12, 16, 20, 24, 0, 28, 32, 36, 40], constant: true}
      scale: {shape: [4, 1], dtype: $scaled.dtype, values: $scaled.scales, constant: true}
      indices: {shape: [5], dtype: int64}
    steps:
      - {op: onnx.Cast, args: [table], attrs: {to: $scaled.dtype}, out: wide}
      - {op: onnx.Mul, args: [wide, scale], out: weights}
      - {op: onnx.Cast, args: [weights], attrs: {to: $to}, out: cast}
      - {op: onnx.Gather, args: [weights, indices], out: picked}
      - $cast

  - <<: *casts
    name: casts-crossed
    tier: full
    matrix:
      scaled: [*fractions, *integers, {<<: *fractions, id: float16, dtype: float16}]
      to: [float32, float64, int16, int64, uint32]
      cast: [*cast-before, *cast-after]
    standard_rows: null

  - &looked-up
    name: lookups
    description: Each way to index a table that has a scale for each row, or is only widened.
    matrix: {table: [*int8, *float16], call: *lookups, way: *ways, exclude: [{call: scalar, way: dynamic}]}
    standard_rows:
      - {call: columns, way: constant}
      - {call: [batch, batch-of-scalars], way: dynamic}
      - {table: float16, call: [scalar, matrix], way: static}
    inputs:
      table: {shape: [4, 6], dtype: $table.dtype, constant: true}
      scale: {shape: [4, 1], dtype: float32, constant: true}
      indices: {shape: $call.indices, dtype: int32, values: negative, <<: $way}
    steps:
      - *widen
      - {op: onnx.Mul, args: [wide, scale], out: weights}
      - {op: openvino.Gather, args: [$table.source, indices], attrs: $call.attrs}

  - <<: *looked-up
    name: lookups-crossed
    tier: full
    matrix:
      table:
        - *int8
        - *float16
        - {id: int8-unscaled, dtype: int8, source: wide}
        - {id: bfloat16, dtype: bfloat16, source: wide}
        - {id: float16-scaled, dtype: float16, source: weights}
      call: *lookups
      way: *ways
      context: [siblings, mul-after, transpose-after]
    standard_rows: null
    context: $context

  - name: shared-table
    description: The stored table has a second user, as with tied embeddings, which needs it in the dtype of its other operands.
    matrix:
      table: [*int8, *float16, {id: bfloat16, dtype: bfloat16, source: wide}]
      other: [joined, picked, chosen]
      exclude: [{table: [int8, bfloat16], other: chosen}]
    inputs:
      table: {shape: [4, 3], dtype: $table.dtype, constant: true}
      scale: {shape: [4, 1], dtype: float32, constant: true}
      extra: {shape: [4, 3], dtype: $table.dtype}
      flags: {shape: [4, 3], dtype: bool}
      indices: {shape: [5], dtype: int32}
    steps:
      - *widen
      - {op: onnx.Mul, args: [wide, scale], out: weights}
      - {op: onnx.Gather, args: [$table.source, indices], out: rows}
      - {op: onnx.Concat, args: [table, extra], attrs: {axis: 0}, out: joined}
      - {op: onnx.Gather, args: [table, indices], out: picked}
      - {op: onnx.Where, args: [flags, table, extra], out: chosen}
      - {op: onnx.Cast, args: [$other], attrs: {to: float32}, out: more}
      - {op: onnx.Concat, args: [rows, more], attrs: {axis: 0}}

  - name: shared-steps
    description: Each step on the way to the weights has a second user.
    tier: full
    matrix: {other: [table, scale, wide, shifted, scaled, weights], dtype: [float32, float16]}
    inputs:
      table: {shape: [4, 3, 2], dtype: uint8, constant: true}
      zero: {shape: [4, 3, 1], dtype: $dtype, constant: true}
      scale: {shape: [4, 3, 1], dtype: $dtype, constant: true}
      shape: {dtype: int64, values: [4, 6], constant: true}
      flat: {dtype: int64, values: [-1], constant: true}
      indices: {shape: [3], dtype: int32}
    steps:
      - {op: onnx.Cast, args: [table], attrs: {to: $dtype}, out: wide}
      - {op: onnx.Sub, args: [wide, zero], out: shifted}
      - {op: onnx.Mul, args: [shifted, scale], out: scaled}
      - {op: onnx.Reshape, args: [scaled, shape], out: weights}
      - {op: onnx.Gather, args: [weights, indices], out: rows}
      - {op: onnx.Gather, args: [$other, indices], out: picked}
      - {op: onnx.Cast, args: [picked], attrs: {to: $dtype}, out: more}
      - {op: onnx.Reshape, args: [rows, flat], out: first}
      - {op: onnx.Reshape, args: [more, flat], out: second}
      - {op: onnx.Concat, args: [first, second], attrs: {axis: 0}}

  - name: computed-scales
    description: The scales come at run time, as an input or from another op, and their shape may be dynamic.
    matrix: {scale: [given, negated, largest], dynamic: [false, true]}
    inputs:
      table: {shape: [4, 6], dtype: int8, constant: true}
      given: {shape: [4, 1], dtype: float32, dynamic: $dynamic}
      candidates: {shape: [4, 3], dtype: float32, dynamic: $dynamic}
      indices: {shape: [3], dtype: int32}
    steps:
      - *widen
      - {op: onnx.Neg, args: [given], out: negated}
      - {op: onnx.TopK, args: [candidates], attrs: {k: 1}, out: largest}
      - {op: onnx.Mul, args: [wide, $scale], out: weights}
      - {op: onnx.Gather, args: [weights, indices]}

  - name: whole-table
    description: A gather that keeps every element must still widen and scale them.
    matrix:
      table: [*int8, *float16]
      call:
        - {id: all-rows, table: [4, 3], scale: [4, 1], indices: [4], constant: true}
        - {id: only-row, table: [1, 3], scale: [1, 1], indices: [1]}
        - {id: only-row-by-scalar, table: [1, 3], scale: [1, 1], indices: []}
    inputs:
      table: {shape: $call.table, dtype: $table.dtype, constant: true}
      scale: {shape: $call.scale, dtype: float32, values: 3, constant: true}
      indices: {shape: $call.indices, dtype: int32, values: iota, constant: $call.constant}
    steps:
      - *widen
      - {op: onnx.Mul, args: [wide, scale], out: weights}
      - {op: onnx.Gather, args: [$table.source, indices]}
    context: residual-after

  - &four-bits
    name: four-bits
    description: Two elements share a byte, so a row of odd length starts in the middle of one.
    combine: pairwise
    matrix:
      dtype: [int4, uint4]
      form:
        - {id: tensor, table: [5, 3], scale: [], attrs: {}}
        - {id: odd-rows, table: [5, 3], scale: [5], attrs: {axis: 0}}
        - {id: blocks, table: [4, 6], scale: [4, 3], attrs: {axis: 1, block_size: 2}}
        - {id: blocks-of-rows, table: [4, 6], scale: [2, 6], attrs: {axis: 0, block_size: 2}}
      args: [[table, scale], [table, scale, zero]]
      call: *first-and-last
      constant: [false, true]
    inputs:
      table: {shape: $form.table, dtype: $dtype, constant: true}
      scale: {shape: $form.scale, dtype: float32, constant: true}
      zero: {shape: $form.scale, dtype: $dtype, constant: true}
      indices: {shape: $call.indices, dtype: int32, values: negative, constant: $constant}
    steps:
      - {op: onnx.DequantizeLinear, args: $args, attrs: $form.attrs, out: weights}
      - {op: onnx.Gather, args: [weights, indices], attrs: $call.attrs}

  - {<<: *four-bits, name: four-bits-crossed, tier: full, combine: product}

  - name: four-bits-shared
    description: A table stays packed for the gather that dequantises it, while another gather reads its elements.
    matrix:
      dtype: [int4, uint4]
      call:
        - {id: openvino.Gather, op: openvino.Gather, indices: [3]}
        - {id: openvino.GatherElements, op: openvino.GatherElements, indices: [2, 3]}
        - {id: openvino.GatherND, op: openvino.GatherND, indices: [2, 1]}
    inputs:
      table: {shape: [5, 3], dtype: $dtype, constant: true}
      scale: {shape: [5], dtype: float32, constant: true}
      step: {dtype: float32, values: 1, constant: true}
      rows: {shape: [2], dtype: int32}
      indices: {shape: $call.indices, dtype: int32}
    steps:
      - {op: onnx.DequantizeLinear, args: [table, scale], attrs: {axis: 0}, out: weights}
      - {op: onnx.Gather, args: [weights, rows], out: scaled}
      - {op: $call.op, args: [table, indices], out: stored}
      - {op: onnx.DequantizeLinear, args: [stored, step], out: plain}
      - {op: onnx.Concat, args: [scaled, plain], attrs: {axis: 0}}
