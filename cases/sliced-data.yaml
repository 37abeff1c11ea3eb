description: Gathers from a part of a tensor, or from a view of one, where optimisers and kernels read the whole tensor instead.

definitions:
  - &cuts
    - {id: head, attrs: {starts: [0], ends: [3], axes: [1]}, rows: 4, columns: 3}
    - {id: all-but-last, attrs: {starts: [0], ends: [-1], axes: [-1]}, rows: 4, columns: 4}
    - {id: tail, attrs: {starts: [2], ends: [5], axes: [1]}, rows: 4, columns: 3}
    - {id: strided, attrs: {starts: [0], ends: [5], axes: [1], steps: [2]}, rows: 4, columns: 3}
    - {id: other-axis, attrs: {starts: [0], ends: [2], axes: [0]}, rows: 2, columns: 5}
    - {id: both-axes, attrs: {starts: [0, 0], ends: [2, 3]}, rows: 2, columns: 3}

cases:
  - name: elements
    description: A Slice from 0 changes no position, but it moves the end from which a negative index counts, and the other axes' sizes.
    matrix: {op: [onnx.GatherElements, openvino.GatherElements], cut: *cuts, values: [in_range, negative], dynamic: [false, true]}
    standard_rows:
      - {cut: [all-but-last, both-axes], dynamic: false}
      - {op: onnx.GatherElements, cut: tail, dynamic: true}
      - {op: openvino.GatherElements, cut: [head, strided, other-axis], dynamic: true}
    inputs:
      data: {shape: [4, 5], dtype: float32, dynamic: $dynamic}
      indices: {shape: [$cut.rows, 2], dtype: int32, values: $values, dynamic: $dynamic}
    steps:
      - {op: onnx.Slice, args: [data], attrs: $cut.attrs, out: part}
      - {op: $op, args: [part, indices], attrs: {axis: 1}}

  - name: any-gather
    description: The same before each gather, with constant indices, and with a second user of the part.
    tier: full
    matrix:
      cut: *cuts
      call:
        - {id: onnx.Gather, op: onnx.Gather, indices: [2], attrs: {axis: 1}}
        - {id: onnx.Gather-scalar, op: onnx.Gather, indices: [], attrs: {axis: 0}}
        - {id: openvino.Gather, op: openvino.Gather, indices: [$cut.rows, 2], attrs: {axis: 1, batch_dims: 1}}
        - {id: onnx.GatherElements, op: onnx.GatherElements, indices: [3, $cut.columns], attrs: {axis: 0}}
        - {id: onnx.GatherND, op: onnx.GatherND, indices: [3, 2], attrs: {}}
      values: [in_range, negative]
      constant: [false, true]
      context: [alone, siblings]
    inputs:
      data: {shape: [4, 5], dtype: float32}
      indices: {shape: $call.indices, dtype: int64, values: $values, constant: $constant}
    steps:
      - {op: onnx.Slice, args: [data], attrs: $cut.attrs, out: part}
      - {op: $call.op, args: [part, indices], attrs: $call.attrs}
    context: $context

  - &view
    name: view
    description: One constant index on the first axis needs no copy. The result then shares memory with the data, which its neighbours may share too, or overwrite.
    combine: pairwise
    matrix:
      source: [data, doubled, joined, row, half]
      shape: [[], [1]]
      index: [1, -2]
      use:
        - {id: again, op: onnx.Gather, args: [picked, last], attrs: {axis: -2}}
        - {id: concat, op: onnx.Concat, args: [picked, sibling], attrs: {axis: 0}}
        - {id: overwritten, op: onnx.Sub, args: [product, picked]}
        - {id: with-source, op: onnx.Sub, args: [product, $source]}
      columns: [4, n]
    standard_rows:
      - {columns: n}
      - {source: [joined, row, half], index: -2}
      - {source: [data, doubled], index: 1, use: [again, overwritten, with-source]}
    sizes: {n: 4}
    inputs:
      data: {shape: [3, 2, $columns], dtype: float32}
      top: {shape: [1, 2, $columns], dtype: float32}
      deep: {shape: [2, 3, 2, $columns], dtype: float32}
      index: {shape: $shape, dtype: int64, values: $index, constant: true}
      last: {shape: $shape, dtype: int64, values: -1, constant: true}
      one: {dtype: int64, values: 1, constant: true}
    steps:
      - {op: onnx.Add, args: [data, data], out: doubled}
      - {op: onnx.Concat, args: [top, data], attrs: {axis: 0}, out: joined}
      - {op: onnx.Gather, args: [deep, one], out: row}
      - {op: onnx.Slice, args: [joined], attrs: {starts: [2], ends: [4]}, out: half}
      - {op: onnx.Gather, args: [$source, index], out: picked}
      - {op: onnx.Gather, args: [$source, last], out: sibling}
      - {op: onnx.Mul, args: [picked, sibling], out: product}
      - $use

  - {<<: *view, name: view-crossed, tier: full, combine: product, standard_rows: null}
