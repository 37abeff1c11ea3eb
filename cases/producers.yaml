description: Gathers from a Shape and by a Range, which optimisers resolve without running a gather.

cases:
  - name: range
    description: A gather by a Range is a slice only while the range stays on one side of zero.
    matrix:
      range:
        - {id: inside, start: 1, limit: 4, delta: 1}
        - {id: strided, start: 0, limit: 6, delta: 2}
        - {id: up-to-zero, start: -3, limit: 0, delta: 1}
        - {id: across-zero, start: -2, limit: 2, delta: 1}
        - {id: all-negative, start: -5, limit: -2, delta: 1}
        - {id: down-to-zero, start: 4, limit: -1, delta: -1}
        - {id: down-from-behind, start: -1, limit: -6, delta: -2}
        - {id: empty, start: 2, limit: 2, delta: 1}
      constant: [{id: none}, {id: delta, delta: true}, {id: start+delta, start: true, delta: true}, {id: all, start: true, limit: true, delta: true}]
      axis: [0, 1]
      exclude: [{constant: [start+delta, all], axis: 0}]
    standard_rows: [{range: down-to-zero, axis: 0}, {range: empty, constant: [start+delta, all]}, {constant: none, axis: 0}]
    inputs:
      data: {shape: [5, 5], dtype: float32}
      start: {dtype: int64, values: $range.start, constant: $constant.start}
      limit: {dtype: int64, values: $range.limit, constant: $constant.limit}
      delta: {dtype: int64, values: $range.delta, constant: $constant.delta}
    steps:
      - {op: onnx.Range, args: [start, limit, delta], out: indices}
      - {op: onnx.Gather, args: [data, indices], attrs: {axis: $axis}}

  - name: range-away-from-its-limit
    description: A Range that steps away from its limit is empty.
    matrix:
      range:
        - {id: up, start: 3, limit: 1, delta: 1}
        - {id: down, start: 1, limit: 4, delta: -2}
    inputs:
      data: {shape: [5, 5], dtype: float32}
      start: {dtype: int64, values: $range.start}
      limit: {dtype: int64, values: $range.limit}
      delta: {dtype: int64, values: $range.delta}
    steps:
      - {op: onnx.Range, args: [start, limit, delta], out: indices}
      - {op: onnx.Gather, args: [data, indices]}

  - name: range-past-the-end
    description: A slice would stop at the end. ONNX's Gather must refuse.
    op: onnx.Gather
    matrix: {constant: [false, true]}
    inputs:
      data: {shape: [5, 2], dtype: float32}
      indices: {shape: [3], dtype: int64, values: out_of_range, constant: $constant}
    context: range-indices
    expect: {reject: index-range}

  - name: shape
    description: Some of a tensor's sizes, which shape inference may read instead of the kernel.
    matrix:
      op: [onnx.Gather, openvino.Gather]
      dynamic: [{id: none, axes: false}, {id: some, axes: [0, 2]}]
      index: [1, -1, -4, [-2], [3, 0, -3], [0, 1, 2, 3]]
    standard_rows:
      - {op: onnx.Gather, dynamic: none, index: [-2]}
      - {op: openvino.Gather, dynamic: some, index: [1, -1, -4, [3, 0, -3], [0, 1, 2, 3]]}
    inputs:
      tensor: {shape: [2, 3, 5, 7], dtype: float32, dynamic: $dynamic.axes}
      indices: {dtype: int64, values: $index, constant: true}
    steps:
      - {op: onnx.Shape, args: [tensor], out: sizes}
      - {op: $op, args: [sizes, indices]}

  - name: part-of-a-shape
    description: The index counts within Shape's `start` and `end`, not within the whole shape.
    matrix:
      part: [{id: from-1, start: 1}, {id: last-2, start: -2}, {id: all-but-last, end: -1}]
      dynamic: [false, true]
      index: [0, -1]
    standard_rows: [{part: [from-1, all-but-last], dynamic: true, index: -1}, {part: last-2, dynamic: false, index: 0}]
    inputs:
      tensor: {shape: [2, 3, 5, 7], dtype: float32, dynamic: $dynamic}
      indices: {dtype: int64, values: $index, constant: true}
    steps:
      - {op: onnx.Shape, args: [tensor], attrs: $part, out: sizes}
      - {op: onnx.Gather, args: [sizes, indices]}

  - name: reshape-by-sizes
    description: Sizes are picked, joined and given to Reshape, as exporters write `x.view(x.size(i), -1)`.
    matrix: {index: [0, 1, -1], dynamic: [false, true]}
    standard_rows: [{index: [0, -1], dynamic: true}, {index: 1, dynamic: false}]
    inputs:
      tensor: {shape: [2, 3, 5], dtype: float32, dynamic: $dynamic}
      indices: {dtype: int64, values: $index, constant: true}
      rest: {dtype: int64, values: [-1], constant: true}
    steps:
      - {op: onnx.Shape, args: [tensor], out: sizes}
      - {op: onnx.Gather, args: [sizes, indices], out: size}
      - {op: onnx.Unsqueeze, args: [size], attrs: {axes: [0]}, out: first}
      - {op: onnx.Concat, args: [first, rest], attrs: {axis: 0}, out: shape}
      - {op: onnx.Reshape, args: [tensor, shape]}

  - name: shape-of-a-gather
    description: Only the result's shape is used, so the gather itself may be optimised away.
    matrix:
      call:
        - {id: onnx.Gather-scalar, op: onnx.Gather, indices: [], attrs: {axis: 1}}
        - {id: onnx.Gather, op: onnx.Gather, indices: [4, 6], attrs: {axis: -2}}
        - {id: onnx.GatherElements, op: onnx.GatherElements, indices: [2, 4, 5], attrs: {axis: 1}}
        - {id: onnx.GatherND, op: onnx.GatherND, indices: [2, 4, 1], attrs: {batch_dims: 1}}
        - {id: openvino.Gather, op: openvino.Gather, indices: [2, 4], attrs: {axis: 2, batch_dims: 1}}
      dynamic: [false, true]
    standard_rows:
      - {call: [onnx.Gather-scalar, onnx.Gather, onnx.GatherElements, openvino.Gather], dynamic: true}
      - {call: onnx.GatherND, dynamic: false}
    inputs:
      data: {shape: [2, 3, 5], dtype: float32, dynamic: $dynamic}
      indices: {shape: $call.indices, dtype: int64, dynamic: $dynamic}
    steps:
      - {op: $call.op, args: [data, indices], attrs: $call.attrs, out: picked}
      - {op: onnx.Shape, args: [picked]}

  - name: last-position
    description: The index is computed from the axis's length, as in `x[:, x.size(1) - 1]`.
    sizes: [{n: 1}, {n: 4}, {n: 9}]
    inputs:
      data: {shape: [2, n, 3], dtype: float32}
      one: {dtype: int64, values: 1, constant: true}
    steps:
      - {op: onnx.Shape, args: [data], out: sizes}
      - {op: onnx.Gather, args: [sizes, one], out: length}
      - {op: onnx.Sub, args: [length, one], out: last}
      - {op: onnx.Gather, args: [data, last], attrs: {axis: 1}}
