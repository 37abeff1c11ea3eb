description: Gathers and selects beside Slice, Pad, Expand and TopK, which optimisers drop, merge or move through them.

definitions:
  - &resizings
    - {id: head, op: onnx.Slice, attrs: {starts: [0], ends: [3]}}
    - {id: tail, op: onnx.Slice, attrs: {starts: [1], ends: [9223372036854775807]}}
    - {id: strided, op: onnx.Slice, attrs: {starts: [0], ends: [9223372036854775807], steps: [2]}}
    - {id: reversed, op: onnx.Slice, attrs: {starts: [-1], ends: [-9], steps: [-1]}}
    - {id: columns, op: onnx.Slice, attrs: {starts: [1], ends: [4], axes: [-1]}}
    - {id: padded, op: onnx.Pad, attrs: {pads: [1, 0, 2, 0]}}
    - {id: shifted, op: onnx.Pad, attrs: {pads: [1, 0, -1, 0]}}
    - {id: mirrored, op: onnx.Pad, attrs: {pads: [2, 1, 0, 0], mode: reflect}}
  - &gathers
    - {id: onnx.Gather, op: onnx.Gather, indices: [5], attrs: {axis: 0}}
    - {id: onnx.Gather-scalar, op: onnx.Gather, indices: [], attrs: {axis: 0}}
    - {id: onnx.GatherND, op: onnx.GatherND, indices: [3, 2], attrs: {}}
    - {id: jax.numpy.take, op: jax.numpy.take, indices: [5], attrs: {axis: 0, mode: clip}}

cases:
  - &data
    name: data
    description: The data is cut or padded first, so a negative index counts from another end.
    combine: pairwise
    matrix: {before: *resizings, call: *gathers, constant: [false, true], dynamic: [false, true]}
    standard_rows:
      - {before: [head, shifted, mirrored], constant: true}
      - {before: [strided, columns], call: onnx.Gather-scalar}
      - {before: [reversed, shifted], call: [onnx.GatherND, jax.numpy.take]}
      - {call: [onnx.GatherND, jax.numpy.take], dynamic: true}
    inputs:
      data: {shape: [5, 4], dtype: float32, dynamic: $dynamic}
      indices: {shape: $call.indices, dtype: int64, values: negative, constant: $constant}
    steps:
      - {<<: $before, args: [data], out: resized}
      - {op: $call.op, args: [resized, indices], attrs: $call.attrs}
  - {<<: *data, name: data-crossed, tier: full, combine: product, standard_rows: null}

  - name: result
    description: What was gathered is cut or padded, which could be done to the indices or the data instead.
    matrix: {after: *resizings}
    inputs:
      data: {shape: [6, 4], dtype: float32}
      indices: {shape: [5], dtype: int64, values: negative, constant: true}
    steps:
      - {op: onnx.Gather, args: [data, indices], out: picked}
      - {<<: $after, args: [picked]}

  - name: expanded
    description: An arg is broadcast first, as `torch.gather` needs of its indices. The Expand may add an axis, stretch one or empty one.
    matrix:
      form:
        - {id: indices-stretched, op: onnx.GatherElements, data: [4, 3], indices: [2, 1], data_to: [1], indices_to: [2, 3], attrs: {axis: 0}}
        - {id: indices-along-the-axis, op: onnx.GatherElements, data: [4, 3], indices: [1, 3], data_to: [1], indices_to: [5, 1], attrs: {axis: 0}}
        - {id: both, op: onnx.GatherElements, data: [1, 3], indices: [2], data_to: [4, 1], indices_to: [4, 1], attrs: {axis: 1}}
        - {id: data-along-the-axis, op: onnx.Gather, data: [1, 3], indices: [2], data_to: [4, 1], indices_to: [1], attrs: {axis: 0}}
        - {id: new-axes, op: onnx.Gather, data: [4], indices: [], data_to: [1, 1], indices_to: [1], attrs: {axis: -1}}
        - {id: tuples, op: onnx.GatherND, data: [4, 4], indices: [3, 1], data_to: [1], indices_to: [1, 2], attrs: {}}
      constant: [{id: data, data: true}, {id: indices, indices: true}]
    inputs:
      data: {shape: $form.data, dtype: float32, constant: $constant.data}
      indices: {shape: $form.indices, dtype: int64, values: negative, constant: $constant.indices}
    steps:
      - {op: onnx.Expand, args: [data], attrs: {shape: $form.data_to}, out: wide}
      - {op: onnx.Expand, args: [indices], attrs: {shape: $form.indices_to}, out: many}
      - {op: $form.op, args: [wide, many], attrs: $form.attrs}

  - name: expanded-select
    description: Where broadcasts by itself, so an Expand before it can go, unless it alone gives the result its shape.
    matrix:
      args: [{id: condition, args: [wide-mask, x, y]}, {id: branch, args: [mask, x, wide-y]}]
      shape: [[2, 3], [4, 1, 1], [1, 1, 1]]
      constant: [false, true]
    standard_rows:
      - {args: condition, shape: [2, 3], constant: false}
      - {args: branch, shape: [[4, 1, 1], [1, 1, 1]], constant: true}
    inputs:
      mask: {shape: [3], dtype: bool, constant: $constant}
      x: {shape: [2, 3], dtype: float32}
      y: {shape: [], dtype: float32, constant: $constant}
    steps:
      - {op: onnx.Expand, args: [mask], attrs: {shape: $shape}, out: wide-mask}
      - {op: onnx.Expand, args: [y], attrs: {shape: $shape}, out: wide-y}
      - {op: onnx.Where, args: $args.args}

  - &top-k
    name: top-k
    description: TopK's indices steer a gather. That gives TopK's own values only from the same tensor and along the same axis.
    combine: pairwise
    matrix:
      call: [{id: elements, op: onnx.GatherElements}, {id: slices, op: onnx.Gather}, {id: along, op: jax.numpy.take_along_axis}]
      source: [scores, other]
      axes: [{id: last, top: -1, gather: 1}, {id: first, top: 0, gather: 0}]
      k: [1, 3]
      largest: [true, false]
    inputs:
      scores: {shape: [4, 4], dtype: float32}
      other: {shape: [4, 4], dtype: float32}
    steps:
      - {op: onnx.TopK, args: [scores], attrs: {k: $k, axis: $axes.top, largest: $largest, output: indices}, out: best}
      - {op: $call.op, args: [$source, best], attrs: {axis: $axes.gather}}
  - {<<: *top-k, name: top-k-crossed, tier: full, combine: product}
