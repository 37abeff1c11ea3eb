description: Gathers and selects between Transposes, which an optimiser pushes through them to cancel the two.

definitions:
  - &rotation {id: rotation, first: [1, 2, 0], back: [2, 0, 1]}
  - &swap {id: swap, first: [0, 2, 1], back: [0, 2, 1]}

cases:
  - &gather
    name: gather
    description: The index's rank decides which axes the second Transpose sees. Equal sizes hide a wrong axis from the shape.
    combine: pairwise
    matrix:
      first: [[1, 2, 0], [0, 2, 1]]
      axis: [0, 1, -1]
      index: [[], [1], [3], [3, 3]]
      constant: [false, true]
    standard_rows: [{axis: [0, 1], index: [[], [1]]}, {axis: -1, index: [[3], [3, 3]]}]
    inputs:
      data: {shape: [3, 3, 3], dtype: float32}
      indices: {shape: $index, dtype: int64, values: negative, constant: $constant}
    steps:
      - {op: onnx.Transpose, args: [data], attrs: {perm: $first}, out: turned}
      - {op: onnx.Gather, args: [turned, indices], attrs: {axis: $axis}, out: picked}
      - {op: onnx.Transpose, args: [picked]}
  - {<<: *gather, name: gather-crossed, tier: full, combine: product, standard_rows: null}

  - &select
    name: select
    description: An arg of lower rank must be unsqueezed and transposed too. If it is a constant with a second user, that user needs the original.
    combine: pairwise
    matrix:
      perm: [*rotation, *swap]
      mask: [[3], [3, 1], [3, 3, 3]]
      other: [[], [3], [3, 3]]
      constant: [false, true]
      shared: [{id: "no", op: onnx.Neg, args: [back]}, {id: "yes", op: onnx.Where, args: [mask, other, back]}]
    standard_rows: [{mask: [[3], [3, 1]], other: [[3], [3, 3]]}, {other: [], constant: true}]
    inputs:
      mask: {shape: $mask, dtype: bool, constant: $constant}
      x: {shape: [3, 3, 3], dtype: float32}
      other: {shape: $other, dtype: float32, constant: $constant}
    steps:
      - {op: onnx.Transpose, args: [x], attrs: {perm: $perm.first}, out: turned}
      - {op: onnx.Where, args: [mask, turned, other], out: picked}
      - {op: onnx.Transpose, args: [picked], attrs: {perm: $perm.back}, out: back}
      - $shared
  - {<<: *select, name: select-crossed, tier: full, combine: product, standard_rows: null}

  - name: dequantised-branch
    description: The lower-ranked branch is a stored constant, whose scales' axis must follow it.
    matrix:
      scale:
        - {id: tensor, shape: [], attrs: {}}
        - {id: rows, shape: [4], attrs: {axis: 0}}
        - {id: columns, shape: [4], attrs: {axis: -1}}
        - {id: blocks, shape: [4, 2], attrs: {block_size: 2}}
    inputs:
      mask: {shape: [4], dtype: bool, constant: true}
      x: {shape: [4, 4, 4], dtype: float32}
      table: {shape: [4, 4], dtype: int8, constant: true}
      scale: {shape: $scale.shape, dtype: float32, constant: true}
    steps:
      - {op: onnx.Transpose, args: [x], attrs: {perm: [1, 2, 0]}, out: turned}
      - {op: onnx.DequantizeLinear, args: [table, scale], attrs: $scale.attrs, out: other}
      - {op: onnx.Where, args: [mask, turned, other], out: picked}
      - {op: onnx.Transpose, args: [picked], attrs: {perm: [2, 0, 1]}}

  - name: sizes
    description: The sizes of a transposed tensor are those of the original, gathered by the permutation.
    matrix:
      part: [{id: whole}, {id: from-1, start: 1}, {id: all-but-last, end: -1}]
      index: [0, [-1, 0]]
    inputs:
      x: {shape: [2, 3, 5], dtype: float32, dynamic: true}
      index: {dtype: int64, values: $index, constant: true}
    steps:
      - {op: onnx.Transpose, args: [x], attrs: {perm: [1, 2, 0]}, out: turned}
      - {op: onnx.Shape, args: [turned], attrs: $part, out: sizes}
      - {op: onnx.Gather, args: [sizes, index]}
