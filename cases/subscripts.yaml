description: Subscripts such as x[i, 1:3], and x.at[...].get. JAX makes a slice, a dynamic_slice or a gather of each.

definitions:
  - &subsets [{id: none}, {id: x, x: true}, {id: indices, indices: true}, {id: all, x: true, indices: true}]
  - &ends [{id: none}, {id: all, x: true, indices: true}]
  - &dtypes [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8_e4m3fn, float8_e5m2, float16, bfloat16, float32, float64, complex64, complex128]
  - &modes [{id: default}, {id: clip, mode: clip}, {id: fill, mode: fill}]
  - &vector {shape: [2], dtype: int32, values: negative}
  - &column {shape: [3, 1], dtype: int32, values: negative}
  - &scalar {dtype: int32, values: -2}
  # One subscript for each of JAX's ways with index args: a gather or a dynamic_slice, of one axis or of several.
  - &ways
    - {id: array, subscript: "x[i]", count: 1, shape: [16]}
    - {id: arrays, subscript: "x[i, j]", count: 2, shape: [32]}
    - {id: scalar, subscript: "x[i]", count: 1, shape: []}
    - {id: scalar-and-slice, subscript: "x[i, 1:]", count: 1, shape: []}
  - &placements
    - {id: middle, subscript: "x[:, i]", indices: [*vector]}
    - {id: last, subscript: "x[..., i]", indices: [*column]}
    - {id: adjacent, subscript: "x[:, i, j]", indices: [*column, *vector]}
    - {id: across-slice, subscript: "x[:, i, :, j]", indices: [*column, *vector]}
    - {id: across-none, subscript: "x[:, i, None, j]", indices: [*vector, *vector]}
    - {id: across-empty-ellipsis, subscript: "x[:, i, ..., j, :]", indices: [*vector, *vector]}
    - {id: integer-adjacent, subscript: "x[:, -1, i]", indices: [*vector]}
    - {id: integer-across, subscript: "x[:, 2, :, i]", indices: [*vector]}
    - {id: scalar-across, subscript: "x[:, i, :, j]", indices: [*scalar, *vector]}
    - {id: scalars, subscript: "x[:, i, ::-1, j]", indices: [*scalar, *scalar]}
    - {id: none-first, subscript: "x[None, i, :, j]", indices: [*vector, *vector]}
    - {id: none-before, subscript: "x[:, None, i]", indices: [*column]}
    - {id: strides-around, subscript: "x[::2, i, ::-2]", indices: [*column]}
    - {id: strides-between, subscript: "x[None, ::-1, i, 1::2, j]", indices: [*vector, *column]}
    - {id: windows-around, subscript: "x[1:3, i, :-2]", indices: [*vector]}
    - {id: scalar-and-stride, subscript: "x[i, None, 4:0:-3]", indices: [*scalar]}
    - {id: list, subscript: "x[:, [3, -1], i]", indices: [*column]}
    - {id: mask, subscript: "x[[True, False, True, False]]", indices: []}
    - {id: mask-across, subscript: "x[:, [False, True, False, False, True], :, i]", indices: [*vector]}
    - {id: true-first, subscript: "x[True, i]", indices: [*vector]}
    - {id: true-between, subscript: "x[:, i, True, j]", indices: [*vector, *vector]}
    - {id: true-across, subscript: "x[:, True, :, i]", indices: [*vector]}
    - {id: true-after-none, subscript: "x[None, True, 1]", indices: []}
    - {id: true-and-stride, subscript: "x[::-1, True]", indices: []}
    - {id: false-middle, subscript: "x[:, False]", indices: []}
    - {id: false-across, subscript: "x[:, False, :, 1]", indices: []}

cases:
  - name: rows
    description: Rows by an array that counts from both ends.
    tier: smoke
    op: jax.numpy.index
    matrix: {constant: *subsets}
    inputs:
      x: {shape: [5, 3], dtype: float32, constant: $constant.x}
      indices: [{shape: [4], dtype: int32, values: negative, constant: $constant.indices}]
    attrs: {subscript: "x[i]"}

  - name: plain
    description: Every dtype, with both common index dtypes, at static and dynamic shapes.
    op: jax.numpy.index
    matrix: {dtype: *dtypes, index: [int32, int64], dynamic: [false, true]}
    inputs:
      x: {shape: [6, 5], dtype: $dtype, dynamic: $dynamic}
      indices: [{shape: [7], dtype: $index, dynamic: $dynamic}]
    attrs: {subscript: "x[i]"}

  - name: extremes
    description: The values at a dtype's limits, and its default fill.
    op: jax.numpy.index
    matrix: {dtype: [bool, int32, int64, uint8, bfloat16, float32, float64]}
    inputs:
      x: {shape: [6, 5], dtype: $dtype, values: extremes}
      indices: [{dtype: int32, values: [5, 4, 3, 6, 2, 1, 0]}]
    attrs: {subscript: "x[i]", mode: fill}

  - name: placement
    description: Where the index arrays' axes go, among slices, None, an ellipsis, integers, masks, True and False.
    op: jax.numpy.index
    matrix: {form: *placements}
    inputs: &placed
      x: {shape: [4, 5, 6, 7], dtype: float32}
      indices: $form.indices
    attrs: {subscript: $form.subscript}

  - name: all-placements
    description: The same in every mode, with constant data and with dynamic shapes.
    tier: full
    op: jax.numpy.index
    matrix: {form: *placements, mode: *modes, data: [{id: static}, {id: constant, constant: true}, {id: dynamic, dynamic: true}], exclude: [{mode: default, data: static}]}
    inputs: {<<: *placed, x: {shape: [4, 5, 6, 7], dtype: float32, <<: $data}}
    attrs: {subscript: $form.subscript, <<: $mode}

  - name: slices
    description: Slices and Python integers alone, which are a plain slice unless the mode is fill.
    op: jax.numpy.index
    matrix:
      form:
        - {id: everything, subscript: "x[...]"}
        - {id: element, subscript: "x[-1, 2]"}
        - {id: past-both-ends, subscript: "x[-9:9, 2:-1]"}
        - {id: backwards, subscript: "x[::-2, None, 5:0:-3]"}
        - {id: nothing, subscript: "x[3:1, -9::-1]"}
      mode: [{id: default}, {id: fill, mode: fill}]
    standard_rows:
      - {form: [everything, element, past-both-ends, backwards], mode: fill}
      - {form: [backwards, nothing], mode: default}
    inputs: {x: {shape: [5, 7], dtype: float32}}
    attrs: {subscript: $form.subscript, <<: $mode}

  - name: integers
    description: A Python integer out of range, alone and beside a list, in the modes that define it.
    op: jax.numpy.index
    matrix:
      form:
        - {id: above, subscript: "x[5]"}
        - {id: below, subscript: "x[:, -8]"}
        - {id: past-32-bits, subscript: "x[4294967297]"}
        - {id: beside-list, subscript: "x[[1, -1], 7]"}
      mode: [clip, fill]
    standard_rows: [{form: past-32-bits}, {mode: fill}]
    inputs: {x: {shape: [5, 7], dtype: float32}}
    attrs: {subscript: $form.subscript, mode: $mode}

  - name: edges
    description: Each edge of an axis as an array and as a scalar, in each mode, with and without wrapping.
    op: jax.numpy.index
    matrix:
      way: *ways
      mode: [clip, fill]
      wrap: [true, false]
      values: [-6, -5, -1, 4, 5, out_of_range]
      exclude:
        - {way: [array, arrays], values: [-6, -5, -1, 4, 5]}
        - {way: [scalar, scalar-and-slice], values: out_of_range}
    standard_rows: [{way: [array, scalar], mode: fill, wrap: true}, {way: [arrays, scalar-and-slice], mode: clip, wrap: false}]
    inputs:
      x: {shape: [5, 7], dtype: float32}
      indices: {count: $way.count, shape: $way.shape, dtype: int32, values: $values}
    attrs: {subscript: $way.subscript, mode: $mode, wrap_negative_indices: $wrap}

  - name: wide-indices
    description: Indices past 32 bits or with their top bit set, which a cast to int32 would bring into range.
    op: jax.numpy.index
    matrix:
      way: *ways
      index:
        - {id: int64, dtype: int64, values: 4294967297}
        - {id: uint32, dtype: uint32, values: 4294967295}
        - {id: uint64, dtype: uint64, values: 18446744073709551614}
      exclude: [{way: arrays}]
    standard_rows:
      - {way: [array, scalar-and-slice], index: uint32}
      - {way: scalar, index: int64}
      - {way: scalar-and-slice, index: uint64}
    inputs:
      x: {shape: [5, 7], dtype: float32}
      indices: {count: $way.count, shape: $way.shape, <<: $index}
    attrs: {subscript: $way.subscript, mode: clip}

  - name: long-axis
    description: An axis longer than the index's dtype can count, or than float16 can.
    op: jax.numpy.index
    matrix:
      way:
        - {id: array, subscript: "x[i]", data: [$width.n, 3], shape: [16]}
        - {id: row, subscript: "x[i]", data: [$width.n, 3], shape: []}
        - {id: element, subscript: "x[i]", data: [$width.n], shape: []}
      width:
        - {id: int8, dtype: int8, n: 300}
        - {id: uint8, dtype: uint8, n: 300}
        - {id: int16, dtype: int16, n: 33000}
        - {id: int32, dtype: int32, n: 33000}
      index: [-1, -100, 100, 200, 2051]
      exclude:
        - {width: int8, index: [200, 2051]}
        - {width: uint8, index: [-1, -100, 2051]}
    standard_rows: [{way: array, width: [uint8, int16]}, {way: row, width: int32}, {way: element, width: int8}]
    inputs:
      x: {shape: $way.data, dtype: float32}
      indices: [{shape: $way.shape, dtype: $width.dtype, values: $index}]
    attrs: {subscript: $way.subscript}

  - name: mixed-dtypes
    description: Index args of different dtypes, which a subscript allows.
    op: jax.numpy.index
    matrix: {shape: [[], [4]]}
    inputs:
      x: {shape: [5, 7], dtype: float32}
      indices: [{shape: $shape, dtype: uint64}, {shape: $shape, dtype: int8, values: negative}]
    attrs: {subscript: "x[i, j]"}

  - name: fills
    description: A given fill, where any one component may be out of range.
    op: jax.numpy.index
    matrix: {fill: [0, 7], constant: [{id: none}, {id: indices, indices: true}, {id: all, x: true, indices: true}], exclude: [{fill: 0, constant: [indices, all]}]}
    inputs:
      x: {shape: [5, 2, 7], dtype: float32, constant: $constant.x}
      indices: {count: 2, shape: [32], dtype: int32, values: out_of_range, constant: $constant.indices}
    attrs: {subscript: "x[i, ::-1, j]", mode: fill, fill_value: $fill}

  - name: shapes
    description: Tensors that are scalar, empty, of size 1, of high rank or large.
    op: jax.numpy.index
    matrix:
      form:
        - {id: scalar, shape: [], subscript: "x[None]", indices: []}
        - {id: no-indices, shape: [3, 4], subscript: "x[:, i]", indices: [{shape: [0], dtype: int32}]}
        - {id: empty-rows, shape: [3, 0], subscript: "x[i]", indices: [*vector]}
        - {id: empty-axis, shape: [0, 3], subscript: "x[i]", indices: [{shape: [0], dtype: int32}]}
        - {id: ones, shape: [1, 1, 3], subscript: "x[:, i]", indices: [*vector]}
        - {id: rank-5, shape: [2, 3, 2, 3, 2], subscript: "x[:, i, :, j]", indices: [*column, *vector]}
        - {id: large, shape: [200, 181], subscript: "x[i]", indices: [{shape: [183], dtype: int32, values: negative}]}
    inputs:
      x: {shape: $form.shape, dtype: float32}
      indices: $form.indices
    attrs: {subscript: $form.subscript}

  - name: resized
    description: One compiled program at several sizes, so that wrapping needs the sizes at run time.
    op: jax.numpy.index
    matrix: {way: *ways, exclude: [{way: scalar-and-slice}]}
    sizes: [{n: 4, w: 5}, {n: 9, w: 14}]
    inputs:
      x: {shape: [n, w], dtype: float32}
      indices: {count: $way.count, shape: $way.shape, dtype: int32, values: negative}
    attrs: {subscript: $way.subscript}

  - name: counted
    description: One compiled program with several numbers of indices.
    op: jax.numpy.index
    sizes: [{n: 2}, {n: 5}]
    inputs:
      x: {shape: [5, 7], dtype: float32}
      indices: {count: 2, shape: [n], dtype: int32}
    attrs: {subscript: "x[i, j]"}

  - name: contexts
    description: Among the neighbours that optimisers merge a gather with, and under vmap.
    op: jax.numpy.index
    matrix:
      context: [neg-before, add-before, transpose-before, add-indices, add-after, relu-after, cast-after, sum-after, transpose-after, twice, siblings-concat, vmap, vmap-last]
      constant: *ends
      exclude: [{context: [neg-before, add-before, transpose-before, add-indices, relu-after, cast-after, sum-after, transpose-after, twice, siblings-concat, vmap, vmap-last], constant: all}]
    inputs: &among
      x: {shape: [5, 7], dtype: float32, constant: $constant.x}
      indices: [{dtype: int32, values: [-1, 2, 7, 2, -7, 0], constant: $constant.indices}]
    attrs: {subscript: "x[:, i]", mode: fill, fill_value: 9}
    context: $context

  - name: all-contexts
    description: Every context that fits, with every subset of constants.
    tier: full
    op: jax.numpy.index
    matrix: {context: {generate: contexts}, constant: *subsets}
    inputs: *among
    attrs: {subscript: "x[:, i]", mode: clip}
    context: $context

  - name: rules
    description: For each rule, programs that break it and no other.
    op: jax.numpy.index
    matrix:
      fault:
        - {id: float-index, rule: index-type, subscript: "x[i]", indices: [{shape: [2], dtype: float32, values: 1}]}
        - {id: third-index, rule: index-count, subscript: "x[i, :, 0]", indices: [*vector]}
        - {id: two-ellipses, rule: one-ellipsis, subscript: "x[..., i, ...]", indices: [*vector]}
        - {id: zero-step, rule: zero-step, subscript: "x[i, ::0]", indices: [*vector]}
        - {id: zero-step-alone, rule: zero-step, subscript: "x[::0]", indices: []}
        - {id: short-mask, rule: mask-shape, subscript: "x[[True]]", indices: []}
        - {id: long-mask, rule: mask-shape, subscript: "x[[True, False, True, False]]", indices: []}
        - {id: unequal-arrays, rule: broadcast, subscript: "x[i, [0, 1, 2]]", indices: [*vector]}
    inputs:
      x: {shape: [3, 4], dtype: float32}
      indices: $fault.indices
    attrs: {subscript: $fault.subscript}
    expect: {reject: $fault.rule}
