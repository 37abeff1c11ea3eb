description: Selects whose condition comes from a comparison or from logic, which optimisers fold into the select.

cases:
  - &negated
    name: negated
    description: A Not can go if the branches swap. It may have other users, which needn't take it as their condition.
    combine: pairwise
    matrix:
      last:
        - {id: alone, op: onnx.Neg, args: [first]}
        - {id: twice-negated, op: onnx.Where, args: [again, first, x], attrs: &opset {opset: $opset}}
        - {id: shared, op: onnx.Where, args: [flipped, y, first], attrs: *opset}
        - {id: with-the-original, op: onnx.Where, args: [mask, y, first], attrs: *opset}
        - {id: with-logic, op: onnx.Where, args: [either, first, y], attrs: *opset}
        - {id: also-data, op: onnx.Add, args: [first, numbers]}
      branches: [{id: inputs, args: [flipped, x, y]}, {id: computed, args: [flipped, minus, x]}, {id: same, args: [flipped, minus, minus]}]
      shapes: [{id: equal, mask: [2, 3], x: [2, 3], y: [2, 3]}, {id: broadcast, mask: [2, 1], x: [3], y: []}]
      computed: [{id: "no", mask: given}, {id: "yes", mask: positive}]
      opset: [13, 17]
    inputs:
      given: {shape: $shapes.mask, dtype: bool}
      scores: {shape: $shapes.mask, dtype: float32}
      other: {shape: [3], dtype: bool}
      zero: {dtype: float32, values: 0, constant: true}
      x: {shape: $shapes.x, dtype: float32}
      y: {shape: $shapes.y, dtype: float32}
    steps:
      - {op: onnx.Greater, args: [scores, zero], out: positive}
      - {op: onnx.Cast, args: [$computed.mask], attrs: {to: bool}, out: mask}
      - {op: onnx.Not, args: [mask], out: flipped}
      - {op: onnx.Not, args: [flipped], out: again}
      - {op: onnx.Or, args: [flipped, other], out: either}
      - {op: onnx.Cast, args: [flipped], attrs: {to: float32}, out: numbers}
      - {op: onnx.Neg, args: [y], out: minus}
      - {op: onnx.Where, args: $branches.args, attrs: *opset, out: first}
      - $last
  - {<<: *negated, name: negated-crossed, tier: full, combine: product}

  - name: own-operands
    description: The branches are the comparison's own operands, as in a hand-written maximum or Relu. With NaN that is no Max.
    matrix:
      comparison: [onnx.Less, onnx.GreaterOrEqual, onnx.Equal]
      other: [{id: tensor, values: [1, .nan, 5, -2, 7, .nan]}, {id: zero, values: 0, constant: true}]
      branches: [{id: in-order, args: [holds, a, b]}, {id: swapped, args: [holds, b, a]}]
    standard_rows:
      - {comparison: onnx.GreaterOrEqual, branches: swapped}
      - {comparison: [onnx.Less, onnx.Equal], other: tensor, branches: in-order}
    inputs:
      a: {dtype: float32, values: [.nan, 3, 5, -4, 9, .nan]}
      b: {<<: $other, dtype: float32}
    steps:
      - {op: $comparison, args: [a, b], out: holds}
      - {op: jax.numpy.where, args: $branches.args}

  - name: wrapped-index
    description: A select wraps negative indices by hand, as exporters write it, and a gather takes the result.
    matrix:
      call:
        - {id: onnx.Gather, op: onnx.Gather, indices: [-1, 4, -5, 0]}
        - {id: onnx.GatherElements, op: onnx.GatherElements, indices: [[-1, 4, 0], [2, -5, -2]]}
      dtype: [int32, int64]
      length: [5, 6]
    standard_rows: [{call: onnx.Gather, dtype: int64, length: 6}, {call: onnx.GatherElements, dtype: int32, length: 5}]
    inputs:
      data: {shape: [6, 3], dtype: float32}
      indices: {dtype: $dtype, values: $call.indices}
      zero: {dtype: $dtype, values: 0, constant: true}
      length: {dtype: $dtype, values: $length, constant: true}
    steps:
      - {op: onnx.Less, args: [indices, zero], out: negative}
      - {op: onnx.Add, args: [indices, length], out: moved}
      - {op: onnx.Where, args: [negative, moved, indices], out: wrapped}
      - {op: $call.op, args: [data, wrapped]}
