description: Gathers and Slices that between them cover an axis, which an optimiser turns into one Split.

definitions:
  - &vector {id: vector, shape: [1], result: picked}
  - &scalar {id: scalar, shape: [], result: restored}
  - &cuts
    - {id: tail, index: 0, cut: {starts: [1], ends: [4]}}
    - {id: head, index: -1, cut: {starts: [-9], ends: [-1]}}
    - {id: open-end, index: 0, cut: {starts: [1], ends: [9223372036854775807]}}
    - {id: backwards, index: 0, cut: {starts: [3], ends: [0], steps: [-1]}}
    - {id: strided, index: 0, cut: {starts: [1], ends: [4], steps: [2]}}
    - {id: overlap, index: 1, cut: {starts: [1], ends: [4]}}
    - {id: gap, index: 0, cut: {starts: [2], ends: [4]}}

cases:
  - &gather-and-slice
    name: gather-and-slice
    description: One position is gathered and the rest is sliced. They are a Split only if they meet, in order and with a step of 1.
    combine: pairwise
    matrix:
      parts: *cuts
      index: [*scalar, *vector]
      axis: [0, -1]
      data: [{id: input, source: x}, {id: computed, source: turned}, {id: dynamic, source: x, dynamic: [1]}]
    standard_rows:
      - {parts: [open-end, overlap, gap], data: [input, dynamic]}
      - {parts: [backwards, strided], index: vector}
      - {parts: [tail, head, backwards], index: scalar, data: [computed, dynamic]}
    inputs:
      x: {shape: [4, 2, 4], dtype: float32, dynamic: $data.dynamic}
      index: {shape: $index.shape, dtype: int64, values: $parts.index, constant: true}
    steps:
      - {op: onnx.Transpose, args: [x], out: turned}
      - {op: onnx.Gather, args: [$data.source, index], attrs: {axis: $axis}, out: picked}
      - {op: onnx.Unsqueeze, args: [picked], attrs: {axes: [$axis]}, out: restored}
      - {op: onnx.Slice, args: [$data.source], attrs: {<<: $parts.cut, axes: [$axis]}, out: rest}
      - {op: onnx.Concat, args: [rest, $index.result], attrs: {axis: $axis}}
  - {<<: *gather-and-slice, name: gather-and-slice-crossed, tier: full, combine: product, standard_rows: null}

  - name: types
    description: Split has kernels of its own, so each width of element and an empty tensor are tried.
    matrix:
      dtype: [bool, int16, float16, bfloat16, uint64]
      shape: [[2, 3], [2, 0]]
    inputs:
      x: {shape: $shape, dtype: $dtype}
      a: {dtype: int64, values: [0], constant: true}
      b: {dtype: int64, values: [-1], constant: true}
    steps:
      - {op: onnx.Gather, args: [x, a], out: first}
      - {op: onnx.Gather, args: [x, b], out: second}
      - {op: onnx.Concat, args: [second, first], attrs: {axis: 0}}

  - name: nested
    description: One part is taken apart again, perhaps by the same constants, so that two Splits meet.
    matrix: {inner: [0, -1], opset: [13, 18]}
    inputs:
      x: {shape: [2, 2, 2], dtype: float32}
      a: {dtype: int64, values: 0, constant: true}
      b: {dtype: int64, values: 1, constant: true}
    steps:
      - {op: onnx.Gather, args: [x, a], attrs: {opset: $opset}, out: first}
      - {op: onnx.Gather, args: [x, b], attrs: {opset: $opset}, out: second}
      - {op: onnx.Gather, args: [first, a], attrs: {axis: $inner, opset: $opset}, out: left}
      - {op: onnx.Gather, args: [first, b], attrs: {axis: $inner, opset: $opset}, out: right}
      - {op: onnx.Sub, args: [left, right], out: difference}
      - {op: onnx.Mul, args: [difference, second]}
