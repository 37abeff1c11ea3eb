description: dynamic_slice, whose one window starts at a scalar for each axis. A negative start wraps, and then it is clamped.

definitions:
  - &subsets [{id: none}, {id: operand, operand: true}, {id: starts, starts: true}, {id: all, operand: true, starts: true}]
  - &ends [{id: none}, {id: all, operand: true, starts: true}]
  - &matrix-window
    op: jax.lax.dynamic_slice
    inputs:
      operand: {shape: [5, 7], dtype: float32, constant: $constant.operand}
      start_indices:
        - {dtype: int32, values: $start.row, constant: $constant.starts}
        - {dtype: int32, values: $start.column, constant: $constant.starts}
    attrs: {slice_sizes: [2, 3]}
  - &inside {id: inside, row: 1, column: 3}
  - &negative {id: negative, row: -4, column: -5}
  - &overruns {id: overruns, row: 4, column: 9}
  - &valid {starts: [{dtype: int32, values: 1}, {dtype: int32, values: 2}], sizes: [2, 3]}

cases:
  - name: window
    description: A window inside the operand, counted from the end, and moved back so that it fits.
    tier: smoke
    <<: *matrix-window
    matrix: {start: [*inside, *negative, *overruns], constant: *ends}

  - name: one-side-constant
    description: The same, with only the operand or only the starts known at compile time.
    <<: *matrix-window
    matrix:
      start: [*inside, *negative, *overruns]
      constant: [{id: operand, operand: true}, {id: starts, starts: true}]

  - name: edges
    description: Each edge of one axis's start, which is -n, -size, 0, n - size and their neighbours, beside an ordinary one.
    matrix:
      start: [-15, -8, -7, -6, -4, -3, -2, -1, 0, 1, 3, 4, 5, 6, 7, 8]
      form: [{id: first, shape: [7, 9], sizes: [3, 2], args: [operand, edge, other]}, {id: last, shape: [9, 7], sizes: [2, 3], args: [operand, other, edge]}]
    inputs:
      operand: {shape: $form.shape, dtype: float32}
      edge: {dtype: int32, values: $start}
      other: {dtype: int32, values: 2}
    steps: [{op: jax.lax.dynamic_slice, args: $form.args, attrs: {slice_sizes: $form.sizes}}]

  - name: index-dtypes
    description: Every integer dtype, with a start in range, at its limits and just past each narrower type.
    op: jax.lax.dynamic_slice
    matrix:
      start:
        - {id: int8_-128, dtype: int8, value: -128}
        - {id: int8_-5, dtype: int8, value: -5}
        - {id: int8_127, dtype: int8, value: 127}
        - {id: int16_-32768, dtype: int16, value: -32768}
        - {id: int16_-5, dtype: int16, value: -5}
        - {id: int16_257, dtype: int16, value: 257}
        - {id: int32_-2147483648, dtype: int32, value: -2147483648}
        - {id: int32_65537, dtype: int32, value: 65537}
        - {id: int32_2147483647, dtype: int32, value: 2147483647}
        - {id: int64_-9223372036854775808, dtype: int64, value: -9223372036854775808}
        - {id: int64_-4294967295, dtype: int64, value: -4294967295}
        - {id: int64_-5, dtype: int64, value: -5}
        - {id: int64_2147483649, dtype: int64, value: 2147483649}
        - {id: int64_4294967297, dtype: int64, value: 4294967297}
        - {id: int64_9223372036854775807, dtype: int64, value: 9223372036854775807}
        - {id: uint8_2, dtype: uint8, value: 2}
        - {id: uint8_251, dtype: uint8, value: 251}
        - {id: uint16_2, dtype: uint16, value: 2}
        - {id: uint16_65531, dtype: uint16, value: 65531}
        - {id: uint32_2, dtype: uint32, value: 2}
        - {id: uint32_4294967291, dtype: uint32, value: 4294967291}
        - {id: uint64_2, dtype: uint64, value: 2}
        - {id: uint64_4294967297, dtype: uint64, value: 4294967297}
        - {id: uint64_18446744073709551611, dtype: uint64, value: 18446744073709551611}
    inputs:
      operand: {shape: [7], dtype: float32}
      start_indices: [{dtype: $start.dtype, values: $start.value}]
    attrs: {slice_sizes: [3]}

  - name: long-axis
    description: An axis longer than the starts' dtype can count, or than float16 can.
    op: jax.lax.dynamic_slice
    matrix:
      width:
        - {id: int8, dtype: int8, n: 300}
        - {id: uint8, dtype: uint8, n: 300}
        - {id: int16, dtype: int16, n: 33000}
        - {id: int32, dtype: int32, n: 33000}
      start: [100, -20, -100, 200, 2051]
      exclude: [{width: int8, start: [200, 2051]}, {width: uint8, start: [-20, -100, 2051]}]
    inputs:
      operand: {shape: [$width.n, 3], dtype: float32}
      start_indices: [{dtype: $width.dtype, values: $start}, {dtype: $width.dtype, values: 1}]
    attrs: {slice_sizes: [4, 2]}

  - name: data-dtypes
    description: Every dtype, with ordinary and extreme values.
    op: jax.lax.dynamic_slice
    matrix:
      dtype: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8_e4m3fn, float8_e5m2, float16, bfloat16, float32, float64, complex64, complex128]
      values: [distinct, extremes]
      exclude: [{dtype: bool, values: extremes}]
    inputs:
      operand: {shape: [9, 6], dtype: $dtype, values: $values}
      start_indices: [{dtype: int32, values: 1}, {dtype: int32, values: 0}]
    attrs: {slice_sizes: [7, 5]}

  - name: shapes
    description: Ranks from 0 to 5; windows that are whole, single, empty, long or large.
    op: jax.lax.dynamic_slice
    matrix:
      form:
        - {id: scalar, shape: [], starts: [], sizes: []}
        - {id: element, shape: [3, 4], starts: &two {count: 2, dtype: int32, values: 1}, sizes: [1, 1]}
        - {id: row, shape: [3, 4], starts: *two, sizes: [1, 4]}
        - {id: whole, shape: [3, 4], starts: *two, sizes: [3, 4]}
        - {id: empty-window, shape: [3, 4], starts: *two, sizes: [2, 0]}
        - {id: empty-operand, shape: [0, 4], starts: *two, sizes: [0, 2]}
        - {id: long-rows, shape: [4, 131], starts: *two, sizes: [2, 129]}
        - {id: large, shape: [200, 190], starts: *two, sizes: [183, 181]}
        - {id: rank-5, shape: [3, 1, 4, 2, 5], starts: {count: 5, dtype: int32, values: 1}, sizes: [1, 1, 2, 2, 3]}
      constant: [false, true]
      exclude: [{form: [large, long-rows, element], constant: true}]
    standard_rows: [{form: [scalar, element, empty-operand, long-rows, large]}, {constant: true}]
    inputs:
      operand: {shape: $form.shape, dtype: float32, constant: $constant}
      start_indices: $form.starts
    attrs: {slice_sizes: $form.sizes}

  - name: resized
    description: One compiled program at several sizes, so that wrapping and clamping need the sizes at run time.
    op: jax.lax.dynamic_slice
    matrix: {start: [*inside, *negative, *overruns]}
    sizes: [{n: 4, w: 5}, {n: 9, w: 14}, {n: 2, w: 3}]
    inputs:
      operand: {shape: [n, w], dtype: float32}
      start_indices: [{dtype: int32, values: $start.row}, {dtype: int32, values: $start.column}]
    attrs: {slice_sizes: [2, 3]}

  - name: contexts
    description: Among the neighbours that optimisers merge a slice with, and under vmap, where it becomes a gather.
    <<: *matrix-window
    matrix:
      start: [*negative]
      context: [neg-before, transpose-before, concat-before, add-indices, cast-indices, add-after, relu-after, cast-after, transpose-after, twice, siblings-concat, vmap, vmap-data, vmap-indices, vmap-last]
      constant: *ends
      exclude: [{context: [vmap-data, vmap-indices, vmap-last, cast-after, cast-indices], constant: all}]
    standard_rows: [{constant: none}, {context: add-after}]
    context: $context

  - name: one-start-mapped
    description: Under vmap, one start differs from slice to slice and the other is shared, as in a batched cache.
    op: jax.lax.dynamic_slice
    inputs:
      operand: {shape: [16, 5, 7], dtype: float32}
      start_indices: [{shape: [16], dtype: int32, values: negative}, {dtype: int32, values: 3}]
    attrs: {slice_sizes: [2, 3]}
    vmap: [0, 0, null]

  - name: rules
    description: For each rule, programs that break it and no other.
    op: jax.lax.dynamic_slice
    matrix:
      fault:
        - {id: float-starts, rule: index-type, <<: *valid, starts: {count: 2, dtype: float32, values: 1}}
        - {id: bool-starts, rule: index-type, <<: *valid, starts: {count: 2, dtype: bool, values: true}}
        - {id: one-start, rule: start-count, <<: *valid, starts: [{dtype: int32, values: 1}]}
        - {id: three-starts, rule: start-count, <<: *valid, starts: {count: 3, dtype: int32, values: 1}}
        - {id: vector-starts, rule: start-rank, <<: *valid, starts: {count: 2, dtype: int32, values: [1]}}
        - {id: two-dtypes, rule: same-index-type, <<: *valid, starts: [{dtype: int32, values: 1}, {dtype: int64, values: 2}]}
        - {id: one-size, rule: slice-count, <<: *valid, sizes: [2]}
        - {id: three-sizes, rule: slice-count, <<: *valid, sizes: [2, 3, 1]}
        - {id: oversized, rule: slice-range, <<: *valid, sizes: [2, 8]}
        - {id: negative-size, rule: slice-range, <<: *valid, sizes: [-1, 3]}
    inputs:
      operand: {shape: [5, 7], dtype: float32}
      start_indices: $fault.starts
    attrs: {slice_sizes: $fault.sizes}
    expect: {reject: $fault.rule}

  - name: all-contexts
    description: Every context that fits, with every subset of constants.
    tier: full
    <<: *matrix-window
    matrix: {start: [*inside, *overruns], context: {generate: contexts}, constant: *subsets}
    context: $context

  - name: constant-starts
    description: A constant start of each integer dtype with its top bit set, which a folder may read with the wrong sign.
    op: jax.lax.dynamic_slice
    matrix:
      start:
        - {id: int8, dtype: int8, value: -10}
        - {id: int16, dtype: int16, value: -10}
        - {id: int32, dtype: int32, value: -10}
        - {id: int64, dtype: int64, value: -10}
        - {id: uint8, dtype: uint8, value: 246}
        - {id: uint16, dtype: uint16, value: 65526}
        - {id: uint32, dtype: uint32, value: 4294967286}
        - {id: uint64, dtype: uint64, value: 18446744073709551606}
      folded: [false, true]
    standard_rows: [{start: [int8, int16, int32, uint8, uint32, uint64], folded: true}, {start: [int64, uint16], folded: false}]
    inputs:
      operand: {shape: [11], dtype: float32, constant: $folded}
      start_indices:
        - {dtype: $start.dtype, values: $start.value, constant: true}
    attrs: {slice_sizes: [2]}
