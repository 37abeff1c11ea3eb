description: Each form of the neighbours, with an answer that was worked out by hand.

cases:
  - name: logic
    inputs:
      a: {dtype: int32, values: [1, 2, 3, 4, 5, 6], dynamic: true}
      two: {dtype: int32, values: 2, constant: true}
      four: {dtype: int32, values: 4, constant: true}
      six: {dtype: int32, values: 6}
    steps:
      - {op: onnx.Less, args: [a, two], out: first}
      - {op: onnx.Equal, args: [a, six], out: last}
      - {op: onnx.Or, args: [first, last], out: ends}
      - {op: onnx.GreaterOrEqual, args: [a, four], out: high}
      - {op: onnx.LessOrEqual, args: [a, four], out: low}
      - {op: onnx.And, args: [high, low], out: fourth}
      - {op: onnx.Greater, args: [a, two], out: above}
      - {op: onnx.Not, args: [above], out: below}
      - {op: onnx.Where, args: [below, four, two], out: b}
      - {op: onnx.Where, args: [fourth, six, b], out: c}
      - {op: onnx.Where, args: [ends, a, c]}
    expect: {values: [1, 4, 2, 6, 2, 6]}

  - name: resizing
    matrix: {constant: [false, true]}
    inputs:
      x: {dtype: float32, values: [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]], dynamic: true}
      starts: {dtype: int32, values: [-1], constant: $constant}
      ends: {dtype: int32, values: [-9], constant: $constant}
      axes: {dtype: int32, values: [-1], constant: true}
      steps: {dtype: int32, values: [-2], constant: $constant}
      pads: {dtype: int64, values: [0, 1, 0, -1], constant: $constant}
      fill: {dtype: float32, values: -7, constant: $constant}
      shape: {dtype: int64, values: [2, 1, 1], constant: $constant}
      i: {dtype: int64, values: 1}
    steps:
      - {op: onnx.Slice, args: [x, starts, ends, axes, steps], out: cut}
      - {op: onnx.Pad, args: [cut, pads, fill], out: shifted}
      - {op: onnx.Expand, args: [shifted, shape], out: twice}
      - {op: onnx.Gather, args: [twice, i]}
    expect: {values: [[-7, 5, 3], [-7, 10, 8]]}

  - name: run-time-pads
    description: Reversed for a second run, these pads would give another answer of the same shape.
    inputs:
      x: {dtype: int32, values: [1, 2], constant: true}
      pads: {dtype: int64, values: [1, 0]}
      i: {dtype: int64, values: [0, 1, 2], constant: true}
    steps:
      - {op: onnx.Pad, args: [x, pads], out: padded}
      - {op: onnx.Gather, args: [padded, i]}
    expect: {values: [0, 1, 2]}

  - name: resizing-by-attributes
    inputs:
      x: {dtype: int32, values: [9, 1, 2, 3, 9]}
      i: {dtype: int64, values: [-1]}
    steps:
      - {op: onnx.Slice, args: [x], attrs: {starts: [1], ends: [-1]}, out: cut}
      - {op: onnx.Pad, args: [cut], attrs: {pads: [2, 1], mode: reflect}, out: mirrored}
      - {op: onnx.Pad, args: [mirrored], attrs: {pads: [0, 2], mode: edge}, out: stretched}
      - {op: onnx.Pad, args: [stretched], attrs: {pads: [1, 0]}, out: padded}
      - {op: onnx.Expand, args: [padded], attrs: {shape: [2, 1]}, out: twice}
      - {op: onnx.Gather, args: [twice, i]}
    expect: {values: [[0, 3, 2, 1, 2, 3, 2, 2, 2]]}

  - name: computed-shapes
    inputs:
      x: {dtype: float32, values: [[[1, 2], [3, 4], [5, 6]]], dynamic: true}
      row: {dtype: float32, values: [10]}
      rest: {dtype: int64, values: [-1], constant: true}
      i: {dtype: int64, values: [1], constant: true}
    steps:
      - {op: onnx.Shape, args: [x], out: sizes}
      - {op: onnx.Expand, args: [row, sizes], out: tens}
      - {op: onnx.Add, args: [x, tens], out: sum}
      - {op: onnx.Slice, args: [sizes], attrs: {starts: [2], ends: [3]}, out: width}
      - {op: onnx.Concat, args: [width, rest], attrs: {axis: 0}, out: shape}
      - {op: onnx.Reshape, args: [sum, shape], out: rows}
      - {op: onnx.Gather, args: [rows, i]}
    expect: {values: [[14, 15, 16]]}

  - name: dynamic-axis-of-one-under-a-run-time-shape
    inputs:
      x: {dtype: float32, values: [[3, 4]], dynamic: [0]}
      shape: {dtype: int64, values: [1]}
      i: {dtype: int64, values: [0], constant: true}
    steps:
      - {op: onnx.Expand, args: [x, shape], out: same}
      - {op: onnx.Gather, args: [same, i]}
    expect: {values: [[3, 4]]}

  - name: top-k
    inputs:
      x: {dtype: float32, values: [[3, 9, 4], [8, 1, 7], [5, 6, 2]], dynamic: true}
      k: {dtype: int64, values: [2]}
    steps:
      - {op: onnx.TopK, args: [x], attrs: {k: 2, axis: 0}, out: best}
      - {op: onnx.TopK, args: [best, k], attrs: {largest: false, output: indices}, out: places}
      - {op: onnx.GatherElements, args: [x, places], attrs: {axis: 0}, out: picked}
      - {op: onnx.TopK, args: [x], attrs: {k: 1, output: indices}, out: winners}
      - {op: onnx.TopK, args: [winners], attrs: {k: 2, axis: 0, largest: false}, out: least}
      - {op: onnx.Cast, args: [least], attrs: {to: float32}, out: offsets}
      - {op: onnx.Add, args: [picked, offsets]}
    expect: {values: [[5, 9], [6, 10]]}

  - name: dequantise
    matrix:
      form:
        - {id: tensor, scale: 0.5, zero: 1, attrs: {}, answer: [[2, 2.5, 3, 3.5]]}
        - {id: axis, scale: [2, 4], zero: [0, -1], attrs: {axis: 0}, answer: [[24, 28, 32, 36]]}
        - {id: blocks, scale: [[1, 1], [2, 4]], zero: [[0, 0], [1, 8]], attrs: {block_size: 2}, answer: [[8, 10, -4, 0]]}
        - {id: ragged, scale: [[1, 1], [2, 4]], zero: [[0, 0], [1, 8]], attrs: {block_size: 3}, answer: [[8, 10, 12, 0]]}
    inputs:
      x: {dtype: int8, values: [[1, 2, 3, 4], [5, 6, 7, 8]]}
      scale: {dtype: float32, values: $form.scale, constant: true}
      zero: {dtype: int8, values: $form.zero, constant: true}
      i: {dtype: int64, values: [1]}
    steps:
      - {op: onnx.DequantizeLinear, args: [x, scale, zero], attrs: $form.attrs, out: table}
      - {op: onnx.Gather, args: [table, i]}
    expect: {values: $form.answer}

  - name: four-bits
    inputs:
      x: {dtype: int4, values: [-8, 7, 3]}
      scale: {dtype: float32, values: 2, constant: true}
      zero: {dtype: int4, values: 1, constant: true}
      i: {dtype: int64, values: [2, 0, 1]}
    steps:
      - {op: onnx.DequantizeLinear, args: [x, scale, zero], out: table}
      - {op: onnx.Gather, args: [table, i]}
    expect: {values: [4, -18, 12]}

  - name: quantise
    matrix:
      form:
        - {id: tensor, args: [x, scale], scale: 0.5, zero: 0, attrs: {}, answer: [[8, 16, 24]]}
        - {id: named, args: [x, scale], scale: [4], zero: 0, attrs: {output_dtype: 3}, answer: [[1, 2, 3]]}
        - {id: axis, args: [x, scale, zero], scale: [1, 2, 4], zero: [-9, 0, 1], attrs: {}, answer: [[-5, 4, 4]]}
        - {id: blocks, args: [x, scale, zero], scale: [[1, 1], [2, 4]], zero: [[0, 0], [1, -8]], attrs: {block_size: 2}, answer: [[3, 5, -5]]}
    inputs:
      x: {dtype: float32, values: [[16, 20, 24], [4, 8, 12]]}
      scale: {dtype: float32, values: $form.scale, constant: true}
      zero: {dtype: int8, values: $form.zero, constant: true}
      i: {dtype: int64, values: [1]}
    steps:
      - {op: onnx.QuantizeLinear, args: $form.args, attrs: $form.attrs, out: stored}
      - {op: onnx.Gather, args: [stored, i]}
    expect: {values: $form.answer}

  - name: clipped-indices
    inputs:
      data: {dtype: float32, shape: [5, 3]}
      indices: {dtype: int64, values: [7, -3, 2]}
      low: {dtype: int64, values: 0, constant: true}
      high: {dtype: int64, values: 4, constant: true}
      floor: {dtype: float32, shape: [3]}
    steps:
      - {op: onnx.Min, args: [indices, high], out: capped}
      - {op: onnx.Max, args: [capped, low], out: clipped}
      - {op: onnx.Gather, args: [data, clipped], out: picked}
      - {op: onnx.Max, args: [picked, floor]}

  - name: remainders
    inputs:
      data: {dtype: float32, values: [10, 11, 12, 13, 14]}
      indices: {dtype: int64, values: [7, -3, 7, -5]}
      divisors: {dtype: int64, values: [5, 5, -5, -5]}
    steps:
      - {op: onnx.Mod, args: [indices, divisors], out: wrapped}
      - {op: onnx.Gather, args: [data, wrapped]}
    expect: {values: [12, 12, 12, 10]}

  - name: generated-remainders
    inputs:
      data: {dtype: float32, shape: [5]}
      indices: {dtype: int32, shape: [4]}
      divisor: {dtype: int32, shape: []}
    steps:
      - {op: onnx.Mod, args: [indices, divisor], out: wrapped}
      - {op: onnx.Gather, args: [data, wrapped]}

  - name: further-outputs
    inputs:
      data: {dtype: float16, shape: [5, 3]}
      indices: {dtype: int64, shape: [4], values: negative}
    steps:
      - {op: onnx.Neg, args: [indices], out: negated}
      - {op: onnx.Gather, args: [data, indices], out: picked}
      - {op: onnx.ReduceSum, args: [picked], out: sum}
      - {op: graph.Outputs, args: [picked, sum, negated]}
