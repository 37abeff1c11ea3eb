description: >
  What XLA's algebraic simplifier does to a dynamic-slice. A gather with one index vector becomes one too, through
  gather_expander.

definitions:
  - &window {offset_dims: [0], collapsed_slice_dims: [], start_index_map: [0]}
  - &gathers {id: jax.lax.gather, op: jax.lax.gather, start: [1], first: {dimension_numbers: *window, slice_sizes: [$span.first], mode: clip}, second: {dimension_numbers: *window, slice_sizes: [2], mode: clip}}
  - &slices {id: jax.lax.dynamic_slice, op: jax.lax.dynamic_slice, start: [], first: {slice_sizes: [$span.first]}, second: {slice_sizes: [2]}}
  - &nested
    inputs:
      x: {shape: [$span.n], dtype: float32}
      a: {shape: $call.start, dtype: $types.first, values: $first, constant: $constant.first}
      b: {shape: $call.start, dtype: $types.second, values: $second, constant: $constant.second}
    steps:
      - {op: $call.op, args: [x, a], attrs: $call.first, out: window}
      - {op: $call.op, args: [window, b], attrs: $call.second}
  - &short {id: short, n: 12, first: 5}
  - &int32 {id: int32, first: int32, second: int32}
  - &run-time {id: none, first: false, second: false}
  # Each makes a [4, 5, 6] operand.
  - &producers
    - {id: expand-middle, op: onnx.Expand, shape: [4, 1, 6], attrs: {shape: [4, 5, 6]}}
    - {id: expand-scalar, op: onnx.Expand, shape: [], attrs: {shape: [4, 5, 6]}}
    - {id: squeeze, op: onnx.Squeeze, shape: [4, 1, 5, 6, 1], attrs: {axes: [1, 4]}}
    - {id: transpose, op: onnx.Transpose, shape: [6, 4, 5], attrs: {perm: [1, 2, 0]}}
    - {id: slice, op: onnx.Slice, shape: [7, 5, 12], attrs: {starts: [2, 11], ends: [6, 0], axes: [0, 2], steps: [1, -2]}}
    - {id: pad, op: onnx.Pad, shape: [2, 7, 6], attrs: {pads: [1, -2, 0, 1, 0, 0]}}
  - &produced
    inputs:
      x: {shape: $producer.shape, dtype: float32}
      starts:
        - {dtype: $index, values: $start.first, constant: $constant}
        - {dtype: $index, values: 1, constant: $constant}
        - {dtype: $index, values: $start.last, constant: $constant}
    steps:
      - {op: $producer.op, args: [x], attrs: $producer.attrs, out: operand}
      - {op: jax.lax.dynamic_slice, args: [operand, starts], attrs: {slice_sizes: $sizes}}
  - &starts [{id: inside, first: 1, last: 2}, {id: overruns, first: 3, last: 100}]
  - &counted
    inputs:
      low: {dtype: $dtype, values: $count.low, constant: true}
      high: {dtype: $dtype, values: $count.high, constant: true}
      step: {dtype: $dtype, values: $count.step, constant: true}
      start: {shape: [1], dtype: $index, values: $start}
    steps:
      - {op: onnx.Range, args: [low, high, step], out: numbers}
      - {op: jax.lax.gather, args: [numbers, start], attrs: {dimension_numbers: *window, slice_sizes: [$size], mode: clip}}
  - &counts [{id: ones, low: 0, high: 7, step: 1}, {id: threes, low: 0, high: -21, step: -3}]
  - &known
    inputs:
      operand: {shape: [$n, 4], dtype: float32, constant: $folded, dynamic: $dynamic}
      start: {dtype: $start.dtype, values: $start.values, constant: true}
    steps:
      - op: jax.lax.gather
        args: [operand, start]
        attrs: {dimension_numbers: {offset_dims: [0], collapsed_slice_dims: [1], start_index_map: [1, 0]}, slice_sizes: [3, 1], mode: clip}
  - &known-starts
    - {id: int8, dtype: int8, values: [2, -3]}
    - {id: int32, dtype: int32, values: [9, 400]}
    - {id: uint8, dtype: uint8, values: [2, 200]}
    - {id: uint32, dtype: uint32, values: [2, 4294967286]}

cases:
  - name: nested
    description: A window of a window, which is merged into one. Each start must be clamped to its own operand.
    <<: *nested
    matrix: {call: [*gathers, *slices], span: [*short], types: [*int32], constant: [*run-time], first: [-2, 0, 7, 10], second: [-1, 0, 3, 4]}

  - name: nested-constants
    description: The same with one start known, so that one of the two is a plain slice.
    <<: *nested
    matrix:
      call: [*gathers]
      span: [*short]
      types: [*int32]
      constant: [{id: first, first: true}, {id: second, second: true}]
      first: [10]
      second: [4]

  - name: nested-dtypes
    description: The merged start is a sum in one of the two dtypes. Here both starts are in range, on a long axis.
    <<: *nested
    matrix:
      call: [*gathers]
      span: [{id: long, n: 300, first: 150}]
      types:
        - {id: int8, first: int8, second: int8}
        - {id: uint8, first: uint8, second: uint8}
        - {id: int32-uint8, first: int32, second: uint8}
        - {id: int8-int32, first: int8, second: int32}
        - {id: uint32-int64, first: uint32, second: int64}
      constant: [*run-time]
      first: [3, 120, 150]
      second: [5, 127]
      exclude: [{types: [int8, int8-int32], first: 150}]

  - name: nested-apart
    description: Two windows with a neighbour between them, through which the second one sinks.
    matrix:
      between: [{id: transpose, op: onnx.Transpose}, {id: neg, op: onnx.Neg}]
      first: [1, 6]
      second: [1, 3]
    inputs:
      x: {shape: [7, 8], dtype: float32}
      a: {count: 2, dtype: int32, values: $first}
      b: {count: 2, dtype: int32, values: $second}
    steps:
      - {op: jax.lax.dynamic_slice, args: [x, a], attrs: {slice_sizes: [4, 5]}, out: window}
      - {op: $between.op, args: [window], out: moved}
      - {op: jax.lax.dynamic_slice, args: [moved, b], attrs: {slice_sizes: [2, 3]}}

  - name: chained-subscripts
    description: x[i][j], the everyday way to nest two windows.
    matrix: {index: [int32, uint8], first: [1, 200], second: [0, 2]}
    inputs:
      x: {shape: [260, 3], dtype: float32}
      i: {dtype: $index, values: $first}
      j: {dtype: $index, values: $second}
    steps:
      - {op: jax.numpy.index, args: [x, i], attrs: {subscript: "x[i]"}, out: row}
      - {op: jax.numpy.index, args: [row, j], attrs: {subscript: "x[i]"}}

  - name: produced
    description: A window that is moved above the broadcast, reshape, transpose, slice or pad that makes its operand.
    <<: *produced
    matrix: {producer: *producers, start: *starts, index: [int32], constant: [false], sizes: [[2, 1, 3]]}

  - name: produced-at-known-starts
    description: The same at constant starts, where it is a slice of each of those.
    <<: *produced
    matrix: {producer: *producers, start: [{id: overruns, first: 3, last: 100}], index: [int32], constant: [true], sizes: [[2, 5, 3]]}

  - name: all-produced
    description: Those crosses completed, with more index dtypes and windows that are single or whole.
    tier: full
    <<: *produced
    matrix: {producer: *producers, start: *starts, index: [int8, int64, uint32], constant: [false, true], sizes: [[1, 1, 1], [4, 2, 6], [3, 5, 2]]}

  - name: counted
    description: One element of an iota, or of a multiple of one, which is computed from the start.
    <<: *counted
    matrix: {count: *counts, dtype: [int32], index: [int32, uint32], size: [1], start: [-1, 0, 6, 7, 4294967295], exclude: [{index: int32, start: 4294967295}, {index: uint32, start: -1}]}

  - name: all-counted
    description: The same with the dtypes and sizes that the rewrite must leave alone.
    tier: full
    <<: *counted
    matrix: {count: *counts, dtype: [int32, int64], index: [int8, int32, uint32, int64], size: [1, 2], start: [0, 5, 100]}

  - name: known-start
    description: A gather by one constant index vector, which becomes a slice. Its start is clamped in its own dtype's terms.
    <<: *known
    matrix:
      start: *known-starts
      n: [300]
      folded: [false]
      dynamic: [false, true]

  - name: known-start-folded
    description: The same on a constant operand, short and long.
    tier: full
    <<: *known
    matrix: {start: *known-starts, n: [5, 300], folded: [true], dynamic: [false]}
