description: >
  Window gathers by layout: each operand axis a window, collapsed or batching, every index map, every pairing of
  batch axes and every place for the offsets.

definitions:
  - &lax
    op: jax.lax.gather
    inputs:
      operand: {shape: $layout.operand, dtype: float32}
      start_indices: {shape: $layout.indices, dtype: int32, values: $values}
    attrs: {<<: $layout.attrs, mode: $mode}
  - &hlo
    op: stablehlo.gather
    inputs:
      operand: {shape: $layout.operand, dtype: float32}
      start_indices: {shape: $layout.indices, dtype: int32, values: $values}
    attrs: $layout.attrs
  - &folded
    op: jax.lax.gather
    inputs:
      operand: {shape: $layout.operand, dtype: float32, constant: $constant.data}
      start_indices: {shape: $layout.indices, dtype: int32, values: out_of_range, constant: $constant.indices}
    attrs: {<<: $layout.attrs, mode: $mode}
  - &values [in_range, out_of_range]

cases:
  - name: sample
    description: A seeded sample of the layouts up to rank 3, on int32 data. The full tier has them all, on float32.
    <<: *lax
    matrix: {layout: {generate: layouts, rank: [2, 3], sample: 48, seed: 2}, mode: [clip, fill], values: *values}
    standard_rows:
      - {layout: [cw-at0-w, cww-at2-iwiw, wwb0-at0-iiww, wc-at1-w, www-at120-www, ww-at10-iiww, cb0-at0-ii, ww-at01-ww, ww-at01-wwii, cc-at1-scalar, ccw-at2-wi, wb0c-at02-iw, cc-at01-scalar, wb1c-at20-wii, ccw-at20-w, b0cw-at21-wi], mode: fill}
    inputs: &integers
      operand: {shape: $layout.operand, dtype: int32}
      start_indices: {shape: $layout.indices, dtype: int32, values: $values}

  - name: vectors
    description: Every layout of a rank-1 operand, without a mode as most programs have it.
    <<: *lax
    matrix: {layout: {generate: layouts, rank: [1]}, mode: [promise_in_bounds], values: [in_range]}

  - name: two-batching-dims
    description: Both orders of pairing, on axes of one size, where a wrong pairing keeps the shape.
    op: $call.op
    matrix:
      pairs: [[0, 1], [1, 0]]
      axes: [{id: leading, batching: [0, 1], indexed: [2]}, {id: outer, batching: [0, 2], indexed: [1]}, {id: trailing, batching: [1, 2], indexed: [0]}]
      call: [{id: jax.lax.gather, op: jax.lax.gather, mode: fill}, {id: stablehlo.gather, op: stablehlo.gather, vector_dim: 2}]
      values: *values
    standard_rows:
      - {pairs: [0, 1], axes: leading, call: jax.lax.gather}
      - {pairs: [1, 0], axes: [outer, trailing], call: stablehlo.gather}
    inputs:
      operand: {shape: [3, 3, 3], dtype: float32}
      start_indices: {shape: [3, 3, 1], dtype: int32, values: $values}
    attrs:
      dimension_numbers:
        offset_dims: []
        collapsed_slice_dims: $axes.indexed
        start_index_map: $axes.indexed
        operand_batching_dims: $axes.batching
        start_indices_batching_dims: $pairs
        index_vector_dim: $call.vector_dim
      slice_sizes: [1, 1, 1]
      mode: $call.mode

  - name: high-rank
    description: A seeded sample above rank 3.
    <<: *lax
    matrix: {layout: {generate: layouts, rank: [4, 5], batch_rank: [1, 2, 3], sample: 12, seed: 3}, mode: [clip, fill], values: *values}
    standard_rows: [{layout: [b1ccwb2-at3-iiwi, b1cb2b0-at1-iii, cwwc-at0312-wwiii, ccb0b1w-at140-wiii], mode: clip}]

  - name: shapes
    description: Axes that are all equal, windows that fill their axis, and a size of 1 in each position.
    <<: *lax
    matrix: {layout: {generate: layouts, rank: [2, 3], batch_rank: [1, 2], sample: 7, seed: 4, shapes: [equal, whole, ones]}, mode: [fill], values: *values}
    standard_rows:
      - {layout: [cw-at1-iw-equal, cw-at1-iw-whole, cw-at1-iw-batch0is1, cw-at1-iw-axis0is1, cw-at1-iw-axis1is1, cw-at1-iw-slice1is1, b0c-at1-i-equal, b0c-at1-i-whole, b0c-at1-i-batch0is1, b0c-at1-i-axis1is1, cc-at01-i-equal, cc-at01-i-whole, cc-at01-i-batch0is1, cc-at01-i-axis0is1]}

  - name: index-vector
    description: The index vector first, between the batch axes, last, or left out.
    <<: *hlo
    matrix:
      layout: {generate: layouts, rank: [2, 3, 5], batch_rank: [1, 2], sample: 16, seed: 5, index_vector_dim: [first, middle, last, implicit]}
      values: *values
    standard_rows:
      - {layout: [wcb1-at0-iwi-first, wcb1-at0-iwi-middle, wcb1-at0-iwi-last, wcb1-at0-iwi-implicit, wb0w-at2-wwi-first, wb0w-at2-wwi-last, wb0w-at2-wwi-implicit, b0w-at1-iiw-first, b0w-at1-iiw-middle, b0w-at1-iiw-last, b0w-at1-iiw-implicit, cwwww-at31-wiwwwi-first, cwwww-at31-wiwwwi-middle, cwwww-at31-wiwwwi-last, cww-at21-wiw-first, cww-at21-wiw-last, wb0b1-at0-wii-first, cww-at201-wiiw-last]}

  - name: constant
    description: Layouts through constant folding, and through rewrites that need one constant.
    <<: *folded
    matrix:
      layout: {generate: layouts, rank: [2, 3], sample: 18, seed: 6}
      constant: [{id: data, data: true}, {id: indices, indices: true}, {id: all, data: true, indices: true}]
      mode: [clip]
    standard_rows: [{layout: [ww-at1-wwi, wwc-at1-wwi, cb0-at0-i, cb1-at0-ii, cwb1-at01-wii, ccc-at10-scalar], constant: all}]

  - name: dynamic
    description: Layouts with no size known at compile time.
    <<: *lax
    matrix: {layout: {generate: layouts, rank: [2, 3], sample: 12, seed: 7}, mode: [clip, fill], values: *values}
    standard_rows: [{layout: [wcw-at210-wwi, cw-at10-w, cb0w-at0-wi, wb0w-at0-iww], mode: clip}]
    inputs: &dynamic
      operand: {shape: $layout.operand, dtype: float32, dynamic: true}
      start_indices: {shape: $layout.indices, dtype: int32, values: $values, dynamic: true}

  - name: all
    description: All 1,553 layouts up to rank 3 with up to two batch axes, in both modes.
    tier: full
    <<: *lax
    matrix: {layout: {generate: layouts}, mode: [clip, fill], values: *values}

  - name: all-folded
    description: All 1,553 layouts through constant folding.
    tier: full
    <<: *folded
    matrix: {layout: {generate: layouts}, constant: [{id: all, data: true, indices: true}], mode: [fill]}

  - name: all-index-vectors
    description: Every layout in which the index vector can stand elsewhere than last.
    tier: full
    <<: *hlo
    matrix: {layout: {generate: layouts, index_vector_dim: [first, implicit]}, values: [out_of_range]}
    inputs: *integers

  - name: more-dynamic
    description: A larger sample with dynamic shapes.
    tier: full
    <<: *lax
    matrix: {layout: {generate: layouts, sample: 300, seed: 8}, mode: [clip, fill], values: [negative]}
    inputs: *dynamic

  - name: more-shapes
    description: A larger sample of equal, whole and size-1 axes.
    tier: full
    <<: *lax
    matrix: {layout: {generate: layouts, sample: 150, seed: 9, shapes: [equal, whole, ones]}, mode: [clip], values: [out_of_range]}

  - name: more-high-rank
    description: A larger sample above rank 3.
    tier: full
    <<: *lax
    matrix: {layout: {generate: layouts, rank: [4, 5], batch_rank: [0, 1, 2, 3], sample: 300, seed: 10}, mode: [clip, fill], values: [out_of_range]}
