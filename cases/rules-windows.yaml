description: For each rule of the two window gathers, a program that breaks it and no other. C1 to C23 are StableHLO's.

definitions:
  - &rows {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0]}
  - &batched {offset_dims: [], collapsed_slice_dims: [2], start_index_map: [2], operand_batching_dims: [0, 1], start_indices_batching_dims: [0, 1]}
  - &plain {operand: [5, 3], indices: [4, 1], vector_dim: 1, slices: [1, 3], numbers: *rows}
  - &batch {operand: [2, 2, 5], indices: [2, 2, 1], vector_dim: 2, slices: [1, 1, 1], numbers: *batched}
  - &inputs
    operand: {shape: $rule.operand, dtype: float32}
    start_indices: {shape: $rule.indices, dtype: int32}
  - &shared
    - {id: C1, <<: *plain, numbers: {<<: *rows, offset_dims: []}}
    - {id: C3, <<: *plain, indices: [4, 2]}
    - {id: C4, <<: *plain, numbers: {<<: *rows, offset_dims: [2, 1], collapsed_slice_dims: []}}
    - {id: C5, <<: *plain, numbers: {<<: *rows, offset_dims: [2]}}
    - {id: C6, <<: *plain, slices: [1, 1], numbers: {<<: *rows, offset_dims: [], collapsed_slice_dims: [0, 0]}}
    - {id: C7, <<: *plain, slices: [1, 1], numbers: {<<: *rows, offset_dims: [], collapsed_slice_dims: [1, 0]}}
    - {id: C8, <<: *plain, numbers: {<<: *rows, collapsed_slice_dims: [2]}}
    - {id: C10, <<: *batch, numbers: {<<: *batched, operand_batching_dims: [1, 0]}}
    - {id: C11, <<: *batch, numbers: {<<: *batched, operand_batching_dims: [0, 3]}}
    - {id: C12, <<: *batch, slices: [2, 1, 1]}
    - {id: C13, <<: *batch, numbers: {<<: *batched, start_indices_batching_dims: [0, 0]}}
    - {id: C14, <<: *batch, numbers: {<<: *batched, start_indices_batching_dims: [0, 3]}}
    - {id: C15, <<: *batch, operand: [2, 1, 5], numbers: {<<: *batched, start_indices_batching_dims: [0, 2]}}
    - {id: C16, <<: *batch, numbers: {<<: *batched, start_indices_batching_dims: [0]}}
    - {id: C17, <<: *batch, operand: [2, 3, 5]}
    - {id: C18, <<: *plain, indices: [4, 2], numbers: {<<: *rows, start_index_map: [0, 0]}}
    - {id: C19, <<: *plain, numbers: {<<: *rows, start_index_map: [2]}}
    - {id: C20, <<: *plain, slices: [1, 3, 1]}
    - {id: C21, <<: *plain, slices: [1, 4]}

cases:
  - name: lax
    description: The rules that JAX shares with StableHLO.
    op: jax.lax.gather
    matrix: {rule: *shared}
    inputs: *inputs
    attrs: {dimension_numbers: $rule.numbers, slice_sizes: $rule.slices, mode: clip}
    expect: {reject: $rule.id}

  - name: lax-only
    description: JAX wants an axis for the index vector, integer indices, and collapsed slices of exactly 1.
    op: jax.lax.gather
    matrix:
      rule:
        - {id: index-rank, <<: *plain, indices: [], dtype: int32}
        - {id: index-type, <<: *plain, dtype: float32}
        - {id: collapsed-size, <<: *plain, slices: [2, 3], dtype: int32}
    inputs: &typed
      operand: {shape: $rule.operand, dtype: float32}
      start_indices: {shape: $rule.indices, dtype: $rule.dtype}
    attrs: {dimension_numbers: $rule.numbers, slice_sizes: $rule.slices, mode: clip}
    expect: {reject: $rule.id}

  - name: stablehlo
    description: The rules that StableHLO shares with JAX.
    op: stablehlo.gather
    matrix: {rule: *shared}
    inputs: *inputs
    attrs: {dimension_numbers: {<<: $rule.numbers, index_vector_dim: $rule.vector_dim}, slice_sizes: $rule.slices}
    expect: {reject: $rule.id}

  - name: stablehlo-only
    description: The index vector's axis and the result's type are written in a module, so they can be wrong.
    op: stablehlo.gather
    matrix:
      rule:
        - {id: index-type, <<: *plain, dtype: float32}
        - {id: C2, <<: *plain, indices: [4], vector_dim: 2, dtype: int32}
        - {id: C9, <<: *plain, slices: [2, 3], dtype: int32}
        - {id: C22, <<: *plain, result_shape: [3, 4], dtype: int32}
        - {id: C23, <<: *plain, result_dtype: int32, dtype: int32}
    inputs: *typed
    attrs:
      dimension_numbers: {<<: $rule.numbers, index_vector_dim: $rule.vector_dim}
      slice_sizes: $rule.slices
      result_shape: $rule.result_shape
      result_dtype: $rule.result_dtype
    expect: {reject: $rule.id}
