description: select_n, by the number of cases, the dtype and shape of `which`, and what is constant.

definitions:
  - &subsets [{id: none}, {id: which, which: true}, {id: cases, cases: true}, {id: all, which: true, cases: true}]
  - &select
    op: jax.lax.select_n
    inputs:
      which: {shape: $shapes.which, dtype: $which_dtype, constant: $constant.which}
      cases: {count: $count, shape: $shapes.cases, dtype: float32, constant: $constant.cases}
  - &shapes
    - &scalars {id: scalars, which: [], cases: []}
    - {id: one, which: [1, 1], cases: [1, 1]}
    - &whole {id: whole, which: [], cases: [3, 4]}
    - &each {id: each, which: [3, 4], cases: [3, 4]}

cases:
  - name: counts
    description: One case, a bool's two, and counts that do and don't fill a tree of two-way selects.
    <<: *select
    matrix:
      count: [1, 2, 3]
      which_dtype: [bool, int32]
      shapes: *shapes
      constant: *subsets
      exclude: [{which_dtype: bool, count: 3}, {count: 1, constant: [which, cases]}, {count: 2, which_dtype: int32}]
    standard_rows:
      - {count: 2, shapes: each, constant: none}
      - {count: 3, shapes: scalars, constant: all}
      - {count: 1, which_dtype: bool, shapes: [one, whole], constant: none}

  - name: which-dtypes
    description: Every integer dtype for `which`.
    <<: *select
    combine: pairwise
    matrix:
      count: [2, 4, 9]
      which_dtype: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
      shapes: [*whole, *each]
      constant: [{id: none}, {id: all, which: true, cases: true}]
    standard_rows:
      - {count: 2, which_dtype: [int16, int64, uint16, uint64]}
      - {count: 4, which_dtype: [int8, int32, uint32]}
      - {count: 9, which_dtype: uint8}

  - name: high-rank
    description: Cases of rank 6, past the loops that kernels write out.
    <<: *select
    matrix:
      count: [3]
      which_dtype: [int32]
      shapes: [{id: whole, which: [], cases: &deep [2, 1, 3, 2, 2, 2]}, {id: each, which: *deep, cases: *deep}]
      constant: [{id: none}, {id: all, which: true, cases: true}]

  - name: each-case
    description: Every value of a `which` that is the same throughout, which a constant makes a plain copy.
    op: jax.lax.select_n
    matrix: {which: [0, 1, 2, 3, 4], shape: [[], [2, 3]], constant: [false, true]}
    standard_rows: [{which: 1, constant: true}, {shape: [], constant: false}]
    inputs:
      which: {shape: $shape, dtype: int32, values: $which, constant: $constant}
      cases: {count: 5, shape: [2, 3], dtype: float32}

  - name: one-constant-case
    description: Constant and run-time cases together, and one tensor given as two cases.
    matrix:
      order: [{id: last, args: [which, a, b, fixed]}, {id: first, args: [which, fixed, a, b]}, {id: repeat, args: [which, a, fixed, a]}]
    inputs:
      which: {shape: [2, 6], dtype: int32}
      a: {shape: [2, 6], dtype: float32}
      b: {shape: [2, 6], dtype: float32}
      fixed: {shape: [2, 6], dtype: float32, constant: true}
    steps: [{op: jax.lax.select_n, args: $order.args}]

  - name: all
    description: The whole cross, for more cases.
    tier: full
    <<: *select
    matrix:
      count: [5, 6, 7, 8, 17]
      which_dtype: [int8, int32, int64, uint8, uint64]
      shapes: [*scalars, *whole, *each]
      constant: *subsets
