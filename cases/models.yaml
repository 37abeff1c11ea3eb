description: Gathers and selects at the sizes, and with the constants, that they have in models.

cases:
  - name: embedding
    description: Token ids into a constant table, plain or stored as 8 bits.
    matrix: {op: [jax.numpy.take, onnx.Gather], context: [alone, dequantise-before]}
    sizes: [{tokens: 1}, {tokens: 128}]
    inputs:
      table: {shape: [8192, 96], dtype: float32, constant: true}
      ids: {shape: [2, tokens], dtype: int32}
    steps: [{op: $op, args: [table, ids], attrs: {axis: 0}}]
    context: $context

  - name: kv-cache-beams
    description: Beam search reorders a cache that grows by one position a step.
    op: onnx.Gather
    sizes: [{length: 127}, {length: 128}]
    inputs:
      data: {shape: [4, 8, length, 64], dtype: float16}
      indices: {dtype: int32, values: [2, 0, 0, 3]}

  - name: kv-cache-window
    description: Each sequence reads a window of its cache from its own position.
    op: jax.lax.gather
    inputs:
      operand: {shape: [4, 512, 4, 32], dtype: float32}
      start_indices: {dtype: int32, values: [[0], [301], [448], [500]]}
    attrs:
      dimension_numbers: {offset_dims: [1, 2, 3], collapsed_slice_dims: [], start_index_map: [1], operand_batching_dims: [0], start_indices_batching_dims: [0]}
      slice_sizes: [1, 64, 4, 32]
      mode: clip

  - name: top-k-routing
    description: Each token's scores for the two experts that it was sent to.
    matrix: {op: [jax.numpy.take_along_axis, onnx.GatherElements]}
    inputs:
      scores: {shape: [2048, 64], dtype: float32}
      experts: {shape: [2048, 2], dtype: int64}
    steps: [{op: $op, args: [scores, experts], attrs: {axis: -1}}]

  - name: detection-boxes
    description: The boxes that survive in each image.
    op: onnx.GatherND
    inputs:
      data: {shape: [2, 8400, 4], dtype: float32}
      indices: {shape: [2, 300, 1], dtype: int64}
    attrs: {batch_dims: 1}

  - name: attention-mask
    description: One mask for all heads puts minus infinity into the scores.
    op: onnx.Where
    inputs:
      condition: {shape: [1, 1, 128, 128], dtype: bool}
      X: {shape: [2, 8, 128, 128], dtype: float32}
      Y: {dtype: float32, values: -.inf, constant: true}

  - name: vocabulary
    description: A table with the vocabulary of a language model.
    tier: full
    op: onnx.Gather
    matrix: {dtype: [float32, bfloat16]}
    inputs:
      data: {shape: [50257, 256], dtype: $dtype, constant: true}
      indices: {shape: [4, 512], dtype: int64}
