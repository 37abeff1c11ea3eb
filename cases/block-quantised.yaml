description: ONNX Runtime's GatherBlockQuantized, with scales that keep every product exact.

definitions:
  - &op com.microsoft.GatherBlockQuantized
  # Tables of 5 rows. Each has whole blocks in an even or an odd number, or a last block that isn't full.
  - &tables
    - &int4-even {id: int4-even, dtype: int4, data: [5, 32], scales: [5, 2], zero_points: [5, 2], attrs: {block_size: 16}}
    - &int4-partial {id: int4-partial, dtype: int4, data: [5, 37], scales: [5, 3], zero_points: [5, 3], attrs: {block_size: 16}}
    - &uint4-odd {id: uint4-odd, dtype: uint4, data: [5, 96], scales: [5, 3], zero_points: [5, 3], attrs: {block_size: 32}}
    - &uint8-odd {id: 8-bits-odd, dtype: uint8, data: [5, 48], scales: [5, 3], zero_points: [5, 3], attrs: {block_size: 16, bits: 8}}
    - &packed-even {id: 4-bits-even, dtype: uint8, data: [5, 16], scales: [5, 2], zero_points: [5, 1], attrs: {block_size: 16}}
    - &packed-odd {id: 4-bits-odd, dtype: uint8, data: [5, 24], scales: [5, 3], zero_points: [5, 2], attrs: {block_size: 16}}
    - &crumbs {id: 2-bits-partial, dtype: uint8, data: [5, 19], scales: [5, 5], zero_points: [5, 2], attrs: {block_size: 16, bits: 2}}
    - {id: int4-one-block, dtype: int4, data: [5, 16], scales: [5, 1], zero_points: [5, 1], attrs: {block_size: 16}}
    - {id: uint4-short, dtype: uint4, data: [5, 7], scales: [5, 1], zero_points: [5, 1], attrs: {block_size: 128}}
    - {id: 8-bits-partial, dtype: uint8, data: [5, 17], scales: [5, 2], zero_points: [5, 2], attrs: {block_size: 16, bits: 8}}
    - {id: 4-bits-one-block, dtype: uint8, data: [5, 8], scales: [5, 1], zero_points: [5, 1], attrs: {block_size: 16}}
    - {id: 4-bits-rank-3, dtype: uint8, data: [5, 3, 20], scales: [5, 3, 3], zero_points: [5, 3, 2], attrs: {block_size: 16, quantize_axis: -1}}
    - {id: 2-bits-even, dtype: uint8, data: [5, 16], scales: [5, 4], zero_points: [5, 1], attrs: {block_size: 16, bits: 2}}
  - &given {id: given, args: [data, indices, scales, zero_points]}
  - &default {id: default, args: [data, indices, scales]}
  - &lookup
    inputs:
      data: {shape: $table.data, dtype: $table.dtype, constant: true}
      indices: {shape: $call.indices, dtype: $call.dtype, values: $indices, constant: $call.constant, dynamic: $call.dynamic}
      scales: {shape: $table.scales, dtype: $scales, constant: true}
      zero_points: {shape: $table.zero_points, dtype: $table.dtype, constant: true}
    steps: [{op: *op, args: $zero_points.args, attrs: $table.attrs}]
    context: $context
  - &tokens {id: tokens, indices: [2, 8], dtype: int32, constant: false, dynamic: false}
  - &axes  # 4-bit tables, gathered and quantised along each axis
    - {id: columns-of-columns, data: [32, 5], scales: [2, 5], gather_axis: 1, quantize_axis: 0}
    - {id: one-axis, data: [35, 3], scales: [3, 3], gather_axis: 0, quantize_axis: 0}
    - {id: last-of-last, data: [3, 32], scales: [3, 2], gather_axis: -1, quantize_axis: -1}
    - {id: middle, data: [3, 5, 32], scales: [3, 5, 2], gather_axis: -2, quantize_axis: 2}
    - {id: quantised-middle, data: [3, 32, 3], scales: [3, 2, 3], gather_axis: 0, quantize_axis: -2}
    - {id: five-axes, data: [2, 16, 1, 3, 2], scales: [2, 1, 1, 3, 2], gather_axis: 3, quantize_axis: 1}
  - &valid {dtype: int4, data: [3, 32], index_dtype: int64, scale_dtype: float32, scales: [3, 2], zero_dtype: int4, zero_points: [3, 2], attrs: {block_size: 16}}
  - &bytes {<<: *valid, dtype: uint8, zero_dtype: uint8}

cases:
  - name: first-look
    description: Rows of a 4-bit table.
    tier: smoke
    op: *op
    inputs:
      data: {shape: [4, 32], dtype: uint4, constant: true}
      indices: {shape: [6], dtype: int64, values: negative}
      scales: {shape: [4, 2], dtype: float32, constant: true}
      zero_points: {shape: [4, 2], dtype: uint4, constant: true}
    attrs: {block_size: 16}

  - name: storage
    description: Each way to store a table, with and without zero points.
    <<: *lookup
    matrix:
      table: [*int4-even, *int4-partial, *uint4-odd, *uint8-odd, *packed-even, *packed-odd, *crumbs]
      zero_points: [*given, *default]
      scales: [float32, float16]
      call: [*tokens]
      indices: [in_range, negative, out_of_range]
      context: [alone]
      exclude: [{zero_points: default, scales: float16}]
    standard_rows: [{table: 4-bits-odd}, {zero_points: default}, {table: 4-bits-even, scales: float16}]

  - name: storage-all
    description: The same for more shapes, and for each form of the indices.
    tier: full
    <<: *lookup
    matrix:
      table: *tables
      zero_points: [*given, *default]
      scales: [float32, float16]
      call: [{id: scalar, indices: [], dtype: int32}, {id: dynamic, indices: [9], dtype: int32, dynamic: true}, {id: folded, indices: [4], dtype: int64, constant: true}]
      indices: [negative]
      context: [alone]

  - name: indices
    description: A kernel may remember the rows that it has decoded, and a fusion may expect a matrix of token ids.
    <<: *lookup
    matrix:
      table: [*int4-even]
      zero_points: [*given]
      scales: [float32]
      call:
        - {id: scalar, indices: [], dtype: int32}
        - {id: one, indices: [1, 1], dtype: int32}
        - {id: none, indices: [2, 0], dtype: int32}
        - {id: many, indices: [1031], dtype: int32, dynamic: true}
        - {id: folded, indices: [16], dtype: int64, constant: true}
      indices: [negative, dtype_limits]
      context: [alone]
      exclude: [{call: none, indices: dtype_limits}]

  - name: constants
    description: The contract calls the table constant, and ONNX Runtime also takes each part at run time.
    op: *op
    matrix: {data: [false, true], indices: [false, true], scales: [false, true], zero_points: [false, true]}
    inputs:
      data: {shape: [5, 24], dtype: uint8, constant: $data}
      indices: {shape: [16], dtype: int32, values: out_of_range, constant: $indices}
      scales: {shape: [5, 3], dtype: float32, constant: $scales}
      zero_points: {shape: [5, 2], dtype: uint8, constant: $zero_points}
    attrs: {block_size: 16}

  - name: known-indices
    description: Constant indices that tempt a rewrite into a slice or into nothing, and axes of size 1 and 0.
    op: *op
    matrix:
      form:
        - {id: last, rows: 3, values: [-1]}
        - {id: scalar, rows: 3, values: 1}
        - {id: ascending, rows: 3, values: [0, 2, 2]}
        - {id: one-row, rows: 1, values: [0, -1]}
        - {id: no-rows, rows: 0, values: []}
    inputs:
      data: {shape: [$form.rows, 16], dtype: uint4}
      indices: {dtype: int64, values: $form.values, constant: true}
      scales: {shape: [$form.rows, 1], dtype: float32, constant: true}
    attrs: {block_size: 16}

  - name: sequence
    description: One compiled lookup, for several lengths of text.
    op: *op
    sizes: [{n: 3}, {n: 1}, {n: 1025}]
    inputs:
      data: {shape: [2100, 33], dtype: uint4, constant: true}
      indices: {shape: [1, n], dtype: int64, values: negative}
      scales: {shape: [2100, 3], dtype: float16, constant: true}
    attrs: {block_size: 16}

  - name: axes
    description: The gathered axis before, after and equal to the quantised one.
    op: *op
    matrix: {form: *axes, dtype: [int4], indices: [in_range, negative]}
    inputs:
      data: {shape: $form.data, dtype: $dtype, constant: true}
      indices: {shape: [2, 3], dtype: int32, values: $indices}
      scales: {shape: $form.scales, dtype: float32, constant: true}
      zero_points: {shape: $form.scales, dtype: $dtype, constant: true}
    attrs: {gather_axis: $form.gather_axis, quantize_axis: $form.quantize_axis, block_size: 16}

  - name: contract-edges
    description: What the contract allows and models seldom use.
    op: *op
    matrix:
      form:
        - {id: vector, dtype: int4, data: [32], scales: [2], scale_dtype: float32, attrs: {quantize_axis: 0, block_size: 16}}
        - {id: bytes-in-the-middle, dtype: uint8, data: [3, 32, 2], scales: [3, 2, 2], scale_dtype: float32, attrs: {bits: 8, block_size: 16}}
        - {id: bfloat16, dtype: int4, data: [3, 32], scales: [3, 2], scale_dtype: bfloat16, attrs: {block_size: 16}}
        - {id: defaults, dtype: uint4, data: [3, 256], scales: [3, 2], scale_dtype: float32}
        - {id: no-columns, dtype: int4, data: [3, 0], scales: [3, 0], scale_dtype: float32}
    inputs:
      data: {shape: $form.data, dtype: $form.dtype, constant: true}
      indices: {shape: [], dtype: int64}
      scales: {shape: $form.scales, dtype: $form.scale_dtype, constant: true}
    attrs: $form.attrs

  - name: neighbours
    description: What feeds an embedding lookup, and what follows it.
    <<: *lookup
    matrix:
      table: [*uint4-odd]
      zero_points: [*given]
      scales: [float32]
      call: [{<<: *tokens, indices: [4], dtype: int64}]
      indices: [negative]
      context: [add-after, relu-after, sum-after, transpose-after, cast-indices, range-indices, siblings-concat]

  - name: known-neighbours
    description: Constant indices, with which the lookup and what follows it can be folded.
    op: *op
    matrix: {context: [add-after, cast-after, siblings-concat]}
    inputs:
      data: {shape: [2, 16], dtype: int4, constant: true}
      indices: {shape: [3], dtype: int64, values: negative, constant: true}
      scales: {dtype: float32, values: [[2], [3]], constant: true}
    attrs: {block_size: 16}
    context: $context

  - name: rules
    description: For each rule, a program that breaks it and no other.
    op: *op
    matrix:
      fault:
        - {id: int8-data, rule: data-type, <<: *valid, dtype: int8, zero_dtype: int8}
        - {id: int16-indices, rule: index-type, <<: *valid, index_dtype: int16}
        - {id: float64-scales, rule: scale-type, <<: *valid, scale_dtype: float64}
        - {id: unsigned-zero-points, rule: zero-point-type, <<: *valid, zero_dtype: uint4}
        - {id: high-gather-axis, rule: axis-range, <<: *valid, attrs: {block_size: 16, gather_axis: 2}}
        - {id: low-quantize-axis, rule: axis-range, <<: *valid, attrs: {block_size: 16, quantize_axis: -3}}
        - {id: no-bits, rule: bits, <<: *bytes, attrs: {block_size: 16, bits: 0}}
        - {id: 8-bits-of-int4, rule: bits, <<: *valid, attrs: {block_size: 16, bits: 8}}
        - {id: block-of-24, rule: block-size, <<: *valid, attrs: {block_size: 24}}
        - {id: block-of-0, rule: block-size, <<: *valid, attrs: {block_size: 0}}
        - {id: columns-of-bytes, rule: uint8-axes, <<: *bytes, attrs: {block_size: 16, bits: 8, gather_axis: 1}}
        - {id: few-scales, rule: scale-shape, <<: *valid, scales: [3, 1]}
        - {id: few-zero-points, rule: zero-point-shape, <<: *valid, zero_points: [1, 2]}
    inputs:
      data: {shape: $fault.data, dtype: $fault.dtype, constant: true}
      indices: {shape: [2], dtype: $fault.index_dtype}
      scales: {shape: $fault.scales, dtype: $fault.scale_dtype, constant: true}
      zero_points: {shape: $fault.zero_points, dtype: $fault.zero_dtype, constant: true}
    attrs: $fault.attrs
    expect: {reject: $fault.rule}
