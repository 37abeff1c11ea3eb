description: Indices and conditions that several ops compute. Runtimes fuse such chains, and a slip there picks other elements.

definitions:
  - &pad-values
    - {id: none, args: [part, pads]}
    - {id: constant, args: [part, pads, value], constant: true}
    - {id: run-time, args: [part, pads, value]}
  - &arithmetic
    - {id: neg, op: onnx.Neg, args: [reduced]}
    - {id: add, op: onnx.Add, args: [reduced, one]}
    - {id: sub, op: onnx.Sub, args: [one, reduced]}
    - {id: mul, op: onnx.Mul, args: [reduced, minus_one]}

cases:
  - &reduced
    name: reduced
    description: An integer reduction and one more step give the indices, as when a length is counted and one is taken off.
    matrix:
      reduce: [onnx.ReduceSum, onnx.ReduceMax]
      then: *arithmetic
      form: &reduced-forms
        - {id: pairs, shape: [4, 2], values: [1, 0, 2, 1, 0, 0, 1, 3], axes: [1]}
        - {id: single, shape: [4, 2, 1], values: [1, 0, 2, 1, 0, 0, 1, 3], axes: [-1]}
      dtype: [int32]
    standard_rows:
      - {reduce: onnx.ReduceSum, then: [add, sub, mul], form: pairs}
      - {reduce: onnx.ReduceMax, then: neg, form: single}
    inputs:
      data: {shape: [6, 3], dtype: float32}
      counts: {shape: $form.shape, dtype: $dtype, values: $form.values}
      one: {dtype: $dtype, values: 1, constant: true}
      minus_one: {dtype: $dtype, values: -1, constant: true}
    steps:
      - {op: $reduce, args: [counts], attrs: {axes: $form.axes, keepdims: false}, out: reduced}
      - {<<: $then, out: indices}
      - {op: onnx.Gather, args: [data, indices]}

  - <<: *reduced
    name: reduced-crossed
    tier: full
    matrix: {reduce: [onnx.ReduceSum, onnx.ReduceMax], then: *arithmetic, form: *reduced-forms, dtype: [int64]}
    standard_rows: null

  - name: padded
    description: Indices are padded to a fixed length with an index of their own, as tokens are with the id of padding.
    matrix: {value: *pad-values, dynamic: [false, true], dtype: [int32, int64]}
    standard_rows: [{dynamic: true, dtype: int64}, {value: run-time, dynamic: false, dtype: int32}]
    inputs:
      data: {shape: [6, 3], dtype: float32}
      part: {dtype: $dtype, values: [[3, 1, 4], [2, 5, 1]], dynamic: $dynamic}
      pads: {dtype: int64, values: [0, 1, 0, 2], constant: true}
      value: {dtype: $dtype, values: 5, constant: $value.constant}
    steps:
      - {op: onnx.Pad, args: $value.args, out: indices}
      - {op: onnx.Gather, args: [data, indices]}

  - name: padded-condition
    description: The same for a mask.
    matrix: {value: *pad-values, dynamic: [false, true]}
    inputs:
      part: {shape: [2, 3], dtype: bool, dynamic: $dynamic}
      pads: {dtype: int64, values: [0, 1, 0, 2], constant: true}
      value: {dtype: bool, values: true, constant: $value.constant}
      x: {shape: [2, 6], dtype: float32}
      y: {shape: [2, 6], dtype: float32}
    steps:
      - {op: onnx.Pad, args: $value.args, out: condition}
      - {op: onnx.Where, args: [condition, x, y]}

  - name: sliced
    description: A Slice cuts the indices out of a larger tensor. Each of its bounds in turn comes at run time.
    matrix:
      run_time:
        - {id: starts, ends: true, axes: true, steps: true}
        - {id: ends, starts: true, axes: true, steps: true}
        - {id: axes, starts: true, ends: true, steps: true}
        - {id: steps, starts: true, ends: true, axes: true}
        - {id: all}
      cut: [{id: rows, start: 1, end: 3, axis: 0, step: 1}, {id: columns-back, start: -1, end: 0, axis: 1, step: -2}]
    standard_rows: [{run_time: all}, {cut: columns-back}]
    inputs:
      data: {shape: [6, 3], dtype: float32}
      whole: {dtype: int32, values: [[3, 1, 4, 0], [2, 5, 1, 3], [0, 4, 5, 2]]}
      starts: {shape: [1], dtype: int64, values: $cut.start, constant: $run_time.starts}
      ends: {shape: [1], dtype: int64, values: $cut.end, constant: $run_time.ends}
      axes: {shape: [1], dtype: int64, values: $cut.axis, constant: $run_time.axes}
      steps: {shape: [1], dtype: int64, values: $cut.step, constant: $run_time.steps}
    steps:
      - {op: onnx.Slice, args: [whole, starts, ends, axes, steps], out: indices}
      - {op: onnx.Gather, args: [data, indices]}

  - name: sliced-to-the-end
    description: The Slice runs to the end, which exporters spell as the largest int32 or int64.
    matrix:
      end: [2147483647, 9223372036854775807]
      constant: [false, true]
    inputs:
      data: {shape: [6, 2], dtype: float32}
      whole: {dtype: int64, values: [4, 0, 2]}
      starts: {dtype: int64, values: [-5], constant: true}
      ends: {dtype: int64, values: [$end], constant: $constant}
      axes: {dtype: int64, values: [0], constant: true}
      steps: {dtype: int64, values: [1], constant: true}
    steps:
      - {op: onnx.Slice, args: [whole, starts, ends, axes, steps], out: indices}
      - {op: onnx.Gather, args: [data, indices]}

  - name: ranked
    description: TopK's indices are cast before they steer a gather or a select.
    matrix:
      use:
        - {id: int32, to: int32, step: {op: onnx.Gather, args: [data, cast]}}
        - {id: uint8, to: uint8, step: {op: openvino.Gather, args: [data, cast]}}
        - {id: bool, to: bool, step: {op: onnx.Where, args: [cast, x, y]}}
      k: [1, 2]
    inputs:
      scores: {dtype: float32, values: [[3, 1, 2], [1, 2, 3], [2, 3, 1]]}
      data: {shape: [3, 2], dtype: float32}
      x: {shape: [3, 2], dtype: float32}
      y: {shape: [3, 2], dtype: float32}
    steps:
      - {op: onnx.TopK, args: [scores], attrs: {k: $k, output: indices}, out: best}
      - {op: onnx.Cast, args: [best], attrs: {to: $use.to}, out: cast}
      - $use.step

  - name: known-index
    description: One constant index into an axis of unknown length. Its clamping or wrapping can be folded only in part, and must keep its rank.
    op: jax.numpy.take
    matrix: {shape: [[], [1], [1, 1], [1, 1, 1]], mode: [clip, fill], index: [2, -1]}
    standard_rows:
      - {shape: [1], index: 2}
      - {shape: [[], [1, 1, 1]], mode: clip, index: -1}
      - {shape: [1, 1], mode: fill, index: -1}
    inputs:
      a: {shape: [5, 3], dtype: float32, dynamic: [0]}
      indices: {shape: $shape, dtype: int32, values: $index, constant: true}
    attrs: {axis: 0, mode: $mode}

  - name: quantised-result
    description: A result of each rank, and with a dynamic axis, is quantised with each form of scale that fits it.
    matrix:
      form:
        - {id: scalar, data: [5], indices: [], scale: []}
        - {id: first-axis, data: [5, 2, 4], indices: [3], scale: [3], attrs: {axis: 0}}
        - {id: last-axis, data: [5, 2, 4], indices: [3], scale: [4], attrs: {axis: 2}}
        - {id: blocks, data: [5, 2, 4], indices: [3], scale: [3, 2, 2], attrs: {axis: 2, block_size: 2}}
      dynamic: [false, true]
    inputs:
      data: {shape: $form.data, dtype: float32, dynamic: $dynamic}
      indices: {shape: $form.indices, dtype: int64}
      scale: {shape: $form.scale, dtype: float32, constant: true}
      zero: {shape: $form.scale, dtype: int8, constant: true}
    steps:
      - {op: onnx.Gather, args: [data, indices], out: picked}
      - {op: onnx.QuantizeLinear, args: [picked, scale, zero], attrs: $form.attrs}

  - name: result-in-blocks
    description: A result is quantised in blocks along each axis, counted from either end.
    matrix:
      form:
        - {id: first, axis: 0, scale: [2, 6]}
        - {id: first-from-behind, axis: -2, scale: [2, 6]}
        - {id: last, axis: 1, scale: [4, 3]}
        - {id: last-from-behind, axis: -1, scale: [4, 3]}
    inputs:
      data: {shape: [5, 6], dtype: float32}
      indices: {shape: [4], dtype: int64}
      scale: {shape: $form.scale, dtype: float32}
      zero: {shape: $form.scale, dtype: int8}
    steps:
      - {op: onnx.Gather, args: [data, indices], out: picked}
      - {op: onnx.QuantizeLinear, args: [picked, scale, zero], attrs: {axis: $form.axis, block_size: 2}}

  - name: quantised-then-combined
    description: The integers of a quantised result meet a Concat, or arithmetic with other such integers.
    matrix:
      use:
        - {id: sub, op: onnx.Sub, args: [stored, other]}
        - {id: concat, op: onnx.Concat, args: [stored, other], attrs: {axis: 0}}
      constant: [false, true]
    inputs:
      data: {dtype: float32, values: [1, 4, -3]}
      indices: {shape: [2], dtype: int64}
      scale: {dtype: float32, values: 0.5, constant: true}
      zero: {dtype: int8, values: 2, constant: true}
      more: {dtype: float32, values: [15]}
      other_scale: {dtype: float32, values: 0.5, constant: $constant}
      other_zero: {dtype: int8, values: 1, constant: $constant}
    steps:
      - {op: onnx.Gather, args: [data, indices], out: picked}
      - {op: onnx.QuantizeLinear, args: [picked, scale, zero], out: stored}
      - {op: onnx.QuantizeLinear, args: [more, other_scale, other_zero], out: other}
      - $use
