description: Constant indices in an order that invites a rewrite to a slice, a reversal, a broadcast or nothing.

definitions:
  - &orders
    - {id: identity, count: 4, values: [0, 1, 2, 3]}
    - {id: identity-from-behind, count: 4, values: [-4, -3, -2, -1]}
    - {id: reversed, count: 4, values: [3, 2, 1, 0]}
    - {id: rotated, count: 4, values: [-1, 0, 1, 2]}
    - {id: middle-swapped, count: 4, values: [0, 2, 1, 3]}
    - {id: repeat-inside, count: 4, values: [0, 1, 1, 3]}
    - {id: all-equal, count: 4, values: [2, 2, 2, 2]}
    - {id: prefix, count: 3, values: [0, 1, 2]}
    - {id: suffix, count: 2, values: [-2, -1]}
    - {id: strided, count: 2, values: [1, 3]}
    - {id: uneven, count: 3, values: [0, 1, 3]}
  - &columns {offset_dims: [0], collapsed_slice_dims: [1], start_index_map: [1]}
  - &lax {id: jax.lax.gather, op: jax.lax.gather, data: [3, 4], indices: [$order.count, 1], attrs: {dimension_numbers: *columns, slice_sizes: [3, 1], mode: clip}}
  - &take {id: jax.numpy.take, op: jax.numpy.take, data: [3, 4], indices: [$order.count], attrs: {axis: 1}}
  - &ov {id: openvino.Gather, op: openvino.Gather, data: [4, 3], indices: [$order.count], attrs: {axis: 0}}
  - &onnx {id: onnx.Gather, op: onnx.Gather, data: [3, 4], indices: [$order.count], attrs: {axis: 1}}
  - &elements {id: onnx.GatherElements, op: onnx.GatherElements, data: [4], indices: [$order.count]}
  - &nd {id: onnx.GatherND, op: onnx.GatherND, data: [4, 3], indices: [$order.count, 1]}
  - &ordered
    inputs:
      data: {shape: $call.data, dtype: float32}
      indices: {shape: $call.indices, dtype: int64, values: $order.values, constant: true}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]

cases:
  - name: in-range
    description: Whole and partial runs, and near misses of them.
    <<: *ordered
    matrix: {call: [*lax, *onnx, *elements, *nd], order: *orders}
    standard_rows:
      - {call: jax.lax.gather, order: identity}
      - {call: onnx.Gather, order: [identity-from-behind, reversed, rotated, all-equal, prefix, suffix, uneven]}
      - {call: onnx.GatherElements, order: [middle-swapped, repeat-inside]}
      - {call: onnx.GatherND, order: strided}

  - name: overhanging
    description: Runs that leave the axis, where a slice would stop short.
    <<: *ordered
    matrix:
      call: [*lax, *take, *ov]
      order:
        - {id: past-the-end, count: 4, values: [1, 2, 3, 4]}
        - {id: longer, count: 5, values: [0, 1, 2, 3, 4]}
        - {id: before-the-start, count: 3, values: [-5, -4, -3]}
    standard_rows:
      - {call: jax.lax.gather, order: past-the-end}
      - {call: jax.numpy.take, order: longer}
      - {call: openvino.Gather, order: before-the-start}

  - name: in-context
    description: The same orders beside other ops.
    tier: full
    <<: *ordered
    matrix:
      call: [*lax, *take, *ov, *onnx, *elements, *nd]
      order: *orders
      context: [add-after, transpose-before, concat-before, gather-before, siblings-concat]
    context: $context

  - name: batched-identity
    description: Each batch's indices count from 0, or the whole tensor does. Only the first leaves the data as it is.
    op: openvino.Gather
    matrix:
      order:
        - {id: each, values: [[0, 1, 2], [0, 1, 2]]}
        - {id: first-only, values: [[0, 1, 2], [2, 0, 1]]}
        - {id: whole, values: [[0, 1, 2], [3, 4, 5]]}
      batch_dims: [0, 1]
    standard_rows: [{order: [each, first-only], batch_dims: 0}, {order: whole, batch_dims: 1}]
    inputs:
      data: {shape: [2, 3], dtype: float32}
      indices: {dtype: int32, values: $order.values, constant: true}
    attrs: {axis: 1, batch_dims: $batch_dims}
