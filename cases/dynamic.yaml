description: One compiled program at several sizes. What it learnt from one run must not leak into the next.

definitions:
  - &batched {offset_dims: [2], collapsed_slice_dims: [1], start_index_map: [1], operand_batching_dims: [0], start_indices_batching_dims: [0]}
  - &lax {id: jax.lax.gather-fill, op: jax.lax.gather, indices: [b, k, 1], attrs: {dimension_numbers: *batched, slice_sizes: [1, 1, 2], mode: fill}}
  - &hlo {id: stablehlo.gather, op: stablehlo.gather, indices: [b, k], attrs: {dimension_numbers: {<<: *batched, index_vector_dim: 2}, slice_sizes: [1, 1, 2]}}
  - &take {id: jax.numpy.take, op: jax.numpy.take, indices: [k], attrs: {axis: 1}}
  - &wrap {id: jax.numpy.take-wrap, op: jax.numpy.take, indices: [k], attrs: {axis: 1, mode: wrap}}
  - &along {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, indices: [b, k, 1], attrs: {axis: 1}}
  - &ov {id: openvino.Gather, op: openvino.Gather, indices: [b, k], attrs: {axis: 1, batch_dims: 1}}
  - &calls
    - *lax
    - *hlo
    - *take
    - *wrap
    - *along
    - *ov
    - {id: onnx.Gather, op: onnx.Gather, indices: [k], attrs: {axis: 1}}
    - {id: onnx.GatherElements, op: onnx.GatherElements, indices: [b, k, w], attrs: {axis: 1}}
    - {id: onnx.GatherND, op: onnx.GatherND, indices: [k, 2]}
    - {id: openvino.GatherElements, op: openvino.GatherElements, indices: [b, k, w], attrs: {axis: 1}}
    - {id: openvino.GatherND, op: openvino.GatherND, indices: [b, k, 1], attrs: {batch_dims: 1}}
  - &resized
    sizes:
      - {b: 2, n: 5, k: 3, w: 4}
      - {b: 2, n: 9, k: 3, w: 4}  # only the gathered axis changes, so the result's shape doesn't
      - {b: 3, n: 4, k: 19, w: 2}
      - {b: 1, n: 1, k: 1, w: 2}
      - {b: 4, n: 40, k: 2, w: 17}
    inputs:
      data: {shape: [b, n, w], dtype: $dtype}
      indices: {shape: $call.indices, dtype: int64, values: $values}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]

cases:
  - name: gather
    description: The batch, the axis, the slices and the number of indices grow and shrink.
    <<: *resized
    matrix: {call: *calls, dtype: [float32, int8], values: [in_range, negative]}
    standard_rows: [{dtype: float32}]

  - name: out-of-range
    description: The bound must follow the axis's length.
    <<: *resized
    matrix: {call: [*lax, *hlo, *take, *wrap, *along, *ov], values: [out_of_range]}
    standard_rows: [{call: [jax.numpy.take, jax.numpy.take-wrap, jax.numpy.take_along_axis]}]
    inputs:
      data: {shape: [b, n, w], dtype: float32}
      indices: {shape: $call.indices, dtype: int32, values: $values}

  - name: one-side
    description: A constant table with any number of indices, or constant negative indices into an axis of any length.
    matrix:
      call:
        - {id: jax.numpy.take, op: jax.numpy.take, indices: [$side.count], attrs: {axis: 0}}
        - {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, indices: [$side.count, 1], attrs: {axis: 0}}
        - {id: onnx.Gather, op: onnx.Gather, indices: [$side.count]}
        - {id: onnx.GatherElements, op: onnx.GatherElements, indices: [$side.count, 3]}
        - {id: onnx.GatherND, op: onnx.GatherND, indices: [$side.count, 1]}
        - {id: openvino.Gather, op: openvino.Gather, indices: [$side.count]}
      side:
        - {id: table, rows: 6, count: n, values: negative, data: true}
        - {id: indices, rows: n, count: 1, values: -2, indices: true}
    sizes: [{n: 3}, {n: 20}, {n: 2}]
    inputs:
      data: {shape: [$side.rows, 3], dtype: float32, constant: $side.data}
      indices: {shape: $call.indices, dtype: int64, values: $side.values, constant: $side.indices}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]

  - name: through-empty
    description: A run with no indices between two that have some.
    <<: *resized
    matrix: {call: *calls, dtype: [float32], values: [in_range]}
    sizes: [{b: 2, n: 6, k: 2, w: 3}, {b: 2, n: 6, k: 0, w: 3}, {b: 2, n: 6, k: 5, w: 3}]

  - name: select
    description: All inputs change size together.
    matrix:
      op: [jax.lax.select_n, jax.numpy.where, onnx.Where, openvino.Select]
      condition: [[], [m, n]]
    standard_rows: [{op: openvino.Select}, {condition: []}]
    sizes: [{m: 2, n: 3}, {m: 3, n: 2}, {m: 1, n: 1}, {m: 5, n: 33}, {m: 0, n: 3}]
    inputs:
      condition: {shape: $condition, dtype: bool}
      x: {shape: [m, n], dtype: float32}
      y: {shape: [m, n], dtype: float32}
    steps: [{op: $op, args: [condition, x, y]}]

  - name: select-broadcast
    description: Whether an axis is broadcast is known only at run time, and changes between runs.
    matrix: {op: [jax.numpy.where, onnx.Where, openvino.Select]}
    sizes: [{c: 4, p: 4, q: 4}, {c: 1, p: 4, q: 4}, {c: 4, p: 1, q: 4}, {c: 4, p: 4, q: 1}]
    inputs:
      condition: {shape: [c, 3], dtype: bool}
      x: {shape: [p, 3], dtype: float32}
      y: {shape: [q, 3], dtype: float32}
    steps: [{op: $op, args: [condition, x, y]}]

  - name: along-broadcast
    description: An axis that is dynamic turns out to be 1, and is broadcast.
    op: jax.numpy.take_along_axis
    sizes: [{p: 3, q: 3}, {p: 1, q: 3}, {p: 3, q: 1}]
    inputs:
      arr: {shape: [p, 5], dtype: float32}
      indices: {shape: [q, 4], dtype: int32}

  - name: in-context
    description: Dynamic gathers beside other ops.
    tier: full
    <<: *resized
    matrix:
      call: *calls
      dtype: [float32]
      values: [negative]
      context: [add-before, cast-before, transpose-before, neg-indices, add-after, sum-after, transpose-after, siblings-concat, vmap]
    context: $context
