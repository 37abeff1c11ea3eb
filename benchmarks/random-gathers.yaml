# 500 random gathers (250 layouts, in both modes that define every index), static and dynamic.
cases:
  - name: gather
    op: jax.lax.gather
    matrix:
      layout: {generate: layouts, rank: [1, 2, 3, 4], batch_rank: [0, 1, 2, 3], sample: 250, seed: 500}
      mode: [clip, fill]
      dynamic: [false, true]
    inputs:
      operand: {shape: $layout.operand, dtype: float32, dynamic: $dynamic}
      start_indices: {shape: $layout.indices, dtype: int32, values: out_of_range, dynamic: $dynamic}
    attrs: {<<: $layout.attrs, mode: $mode}
