# Real bugs of the pinned releases, each in several disguises. What precedes `--` in a name is the bug.
cases:
  - name: range-to-slice--negative
    inputs:
      data: {shape: [5, 3], dtype: float32}
      start: {dtype: int64, values: -2}
      limit: {dtype: int64, values: 0}
      delta: {dtype: int64, values: 1}
    steps:
      - {op: onnx.Range, args: [start, limit, delta], out: rows}
      - {op: onnx.Gather, args: [data, rows]}

  - name: range-to-slice--backwards-then-added
    inputs:
      data: {shape: [2, 4], dtype: int32}
      start: {dtype: int64, values: 3}
      limit: {dtype: int64, values: -1}
      delta: {dtype: int64, values: -1}
      one: {dtype: int32, values: 1, constant: true}
    steps:
      - {op: onnx.Range, args: [start, limit, delta], out: columns}
      - {op: onnx.Gather, args: [data, columns], attrs: {axis: 1}, out: picked}
      - {op: onnx.Add, args: [picked, one]}

  - name: range-to-slice--past-the-end
    inputs:
      data: {shape: [3], dtype: float32}
      start: {dtype: int64, values: 1}
      limit: {dtype: int64, values: 5}
      delta: {dtype: int64, values: 1}
    steps:
      - {op: onnx.Range, args: [start, limit, delta], out: rows}
      - {op: onnx.Gather, args: [data, rows]}
    expect: {reject: index-range}

  - name: expand-to-nothing--lowered
    op: jax.numpy.take_along_axis
    inputs:
      arr: {shape: [0, 6], dtype: float32}
      indices: {shape: [1, 4], dtype: int32, values: [0, 1, 2, 3]}
    attrs: {axis: 1}

  - name: column-scale--cast
    inputs:
      table: {shape: [4, 3], dtype: int8, constant: true}
      scale: {shape: [1, 3], dtype: float32, values: [1, 2, 4], constant: true}
      rows: {dtype: int64, values: [3, 1, 2]}
    steps:
      - {op: onnx.Cast, args: [table], attrs: {to: float32}, out: wide}
      - {op: onnx.Mul, args: [wide, scale], out: weights}
      - {op: onnx.Gather, args: [weights, rows]}

  - name: column-scale--dequantised-then-summed
    inputs:
      table: {shape: [5, 2], dtype: uint8, values: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], constant: true}
      scale: {dtype: float32, values: [2, 4], constant: true}
      rows: {dtype: int32, values: [[4, 1], [2, 3]]}
    steps:
      - {op: onnx.DequantizeLinear, args: [table, scale], attrs: {axis: 1}, out: weights}
      - {op: jax.numpy.take, args: [weights, rows], attrs: {axis: 0, mode: clip}, out: picked}
      - {op: onnx.ReduceSum, args: [picked], attrs: {axes: [1]}}

  - name: diagonal--negated
    inputs:
      x: {shape: [2, 2], dtype: float32}
      i: {dtype: int64, values: [[0], [1]], constant: true}
    steps:
      - {op: openvino.Gather, args: [x, i], attrs: {axis: 1, batch_dims: 1}, out: a}
      - {op: onnx.Neg, args: [a]}

  - name: new-axis--repeated
    sizes: {m: 2, n: 3}
    inputs:
      x: {shape: [m, n], dtype: float32}
      i: {dtype: int64, values: [0, 0], constant: true}
    steps:
      - {op: onnx.Unsqueeze, args: [x], attrs: {axes: [0]}, out: u}
      - {op: onnx.Gather, args: [u, i]}

  - name: floor-mod--wrapped-take
    op: jax.numpy.take
    inputs:
      a: {shape: [3], dtype: float32}
      indices: {dtype: int32, values: [16777217]}
    attrs: {axis: 0, mode: wrap}

  - name: int32--data
    op: onnx.Gather
    inputs:
      data: {dtype: int64, values: [5, 1099511627777]}
      indices: {dtype: int64, values: [1, 0]}

  - name: int32--indices
    op: jax.numpy.take
    inputs:
      a: {shape: [3], dtype: float32}
      indices: {dtype: int64, values: [4294967296]}
    attrs: {axis: 0, mode: clip}

  - name: one-row--then-added
    inputs:
      data: {shape: [1, 2], dtype: float32}
      indices: {dtype: int64, values: [3]}
      other: {shape: [1, 2], dtype: float32}
    steps:
      - {op: openvino.Gather, args: [data, indices], out: picked}
      - {op: onnx.Add, args: [picked, other]}

  - name: one-row--of-a-constant
    op: openvino.Gather
    inputs:
      data: {shape: [3, 1], dtype: int32, constant: true}
      indices: {dtype: int32, values: [4]}
    attrs: {axis: 1}

  - name: expand-to-nothing--a-condition
    inputs:
      flags: {shape: [1], dtype: bool}
      shape: {dtype: int64, values: [0], constant: true}
      x: {shape: [2, 1], dtype: float32}
    steps:
      - {op: onnx.Not, args: [flags], out: flipped}
      - {op: onnx.Expand, args: [flipped, shape], out: none}
      - {op: onnx.Where, args: [none, x, x]}
