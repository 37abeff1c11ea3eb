description: Sizes that pass through a gather or a select, where shape inference tracks their bounds and which of them are equal.

cases:
  - &measured
    name: measured
    description: Only the shape of a gather's result is used, alone or beside the data's.
    combine: pairwise
    matrix:
      call:
        - {id: element, data: [4], indices: [], attrs: {axis: 0}}
        - {id: column, data: [4, 3], indices: [], attrs: {axis: -1}}
        - {id: middle, data: [2, 4, 3], indices: [5, 1], attrs: {axis: -2}}
        - {id: batch, data: [2, 4, 3], indices: [2, 5], attrs: {axis: 2, batch_dims: -1}}
      dynamic: [{id: first, data: [0]}, {id: last, data: [-1]}, {id: all, data: true, indices: true}]
      use:
        - {id: alone, op: onnx.Shape, args: [picked]}
        - {id: joined, op: onnx.Concat, args: [sizes, data_sizes], attrs: {axis: 0}}
      exclude: [{call: element, dynamic: [last, all]}]
    inputs:
      data: {shape: $call.data, dtype: float32, dynamic: $dynamic.data}
      indices: {shape: $call.indices, dtype: int32, dynamic: $dynamic.indices}
    steps:
      - {op: openvino.Gather, args: [data, indices], attrs: $call.attrs, out: picked}
      - {op: onnx.Shape, args: [picked], out: sizes}
      - {op: onnx.Shape, args: [data], out: data_sizes}
      - $use

  - {<<: *measured, name: measured-crossed, tier: full, combine: product}

  - &reshaped
    name: reshaped
    description: A Reshape to sizes that are gathered from a shape. A size may be copied only from the same place of the same tensor.
    combine: pairwise
    matrix:
      picks:
        - {id: in-place, head: [0], tail: [1, 2]}
        - {id: from-behind, head: [-3, -2], tail: [-1]}
        - {id: swapped, head: [1], tail: [0, 2]}
        - {id: tail-swapped, head: [0], tail: [2, 1]}
      reshaped: [tensor, negated, turned]
      allowzero: [false, true]
      dynamic: [{id: all, axes: true}, {id: first, axes: [0]}]
    inputs:
      tensor: {shape: [2, 3, 5], dtype: float32, dynamic: $dynamic.axes}
      head: {dtype: int64, values: $picks.head, constant: true}
      tail: {dtype: int64, values: $picks.tail, constant: true}
    steps:
      - {op: onnx.Neg, args: [tensor], out: negated}
      - {op: onnx.Transpose, args: [tensor], out: turned}
      - {op: onnx.Shape, args: [tensor], out: sizes}
      - {op: onnx.Gather, args: [sizes, head], out: first}
      - {op: onnx.Gather, args: [sizes, tail], out: rest}
      - {op: onnx.Concat, args: [first, rest], attrs: {axis: 0}, out: shape}
      - {op: onnx.Reshape, args: [$reshaped, shape], attrs: {allowzero: $allowzero}}

  - {<<: *reshaped, name: reshaped-crossed, tier: full, combine: product}

  - &selected
    name: selected
    description: A size is replaced if it meets a condition, as exporters write `expand`. Its bounds must cover both branches.
    combine: pairwise
    matrix:
      comparison: [onnx.Equal, onnx.Less]
      limit: [-1, 3]
      branches: [{id: one-or-rows, a: one, b: rows}, {id: rows-or-one, a: rows, b: one}, {id: columns-or-rows, a: columns, b: rows}]
    inputs:
      tensor: {shape: [3, 4], dtype: float32, dynamic: true}
      value: {shape: [1], dtype: float32}
      zero: {dtype: int64, values: [0], constant: true}
      one: {dtype: int64, values: [1], constant: true}
      limit: {shape: [1], dtype: int64, values: $limit, constant: true}
    steps:
      - {op: onnx.Shape, args: [tensor], out: sizes}
      - {op: onnx.Gather, args: [sizes, zero], out: rows}
      - {op: onnx.Gather, args: [sizes, one], out: columns}
      - {op: $comparison, args: [rows, limit], out: holds}
      - {op: onnx.Where, args: [holds, $branches.a, $branches.b], out: shape}
      - {op: onnx.Expand, args: [value, shape]}

  - {<<: *selected, name: selected-crossed, tier: full, combine: product}
