description: For each rule of the gathers along an axis and by tuples, programs that break it and no other.

definitions:
  - &valid {data: [4, 3], dtype: float32, indices: [2, 3], index_dtype: int64, index: 0}
  - &refused
    inputs:
      data: {shape: $fault.data, dtype: $fault.dtype}
      indices: {shape: $fault.indices, dtype: $fault.index_dtype, values: $fault.index}
    steps: [{op: $op, args: [data, indices], attrs: $fault.attrs}]
    expect: {reject: $fault.rule}
  - &float {id: float-indices, rule: index-type, <<: *valid, index_dtype: float32, attrs: {axis: 0}}
  - &int16 {id: int16-indices, rule: index-type, <<: *valid, index_dtype: int16}
  - &high {id: axis-too-high, rule: axis-range, <<: *valid, attrs: {axis: 2}}
  - &low {id: axis-too-low, rule: axis-range, <<: *valid, attrs: {axis: -3}}
  - &rank {id: other-rank, rule: same-rank, <<: *valid, indices: [3], attrs: {axis: 0}}
  - &float8 {id: float8, rule: data-type, <<: *valid, dtype: float8_e4m3fn}
  - &bfloat16 {id: early-bfloat16, rule: data-type, <<: *valid, dtype: bfloat16, attrs: {opset: 12}}
  - &past {id: past-the-end, rule: index-range, <<: *valid, index: 4}

cases:
  - name: slices
    description: Rules that the three gathers of slices share.
    <<: *refused
    matrix:
      op: [jax.numpy.take, onnx.Gather, openvino.Gather]
      fault: [*float, *high, *low, {id: scalar-data, rule: axis-range, <<: *valid, data: [], attrs: {axis: 0}}]

  - name: take
    description: There is nothing to clip to or wrap around on an empty axis.
    <<: *refused
    matrix:
      op: [jax.numpy.take]
      fault: [{id: empty-axis, rule: empty-axis, <<: *valid, data: [0, 3], index_dtype: int32, attrs: {axis: 0}}]

  - name: onnx
    description: ONNX's type constraints, and its demand for an error at run time.
    <<: *refused
    matrix: {op: [onnx.Gather, onnx.GatherElements], fault: [*int16, *float8, *bfloat16, *past]}

  - name: batch-dims
    description: OpenVINO's batch dims come first, and agree in size.
    <<: *refused
    matrix:
      op: [openvino.Gather]
      fault:
        - {id: too-many, rule: batch-dims-range, <<: *valid, indices: [4], attrs: {axis: 1, batch_dims: 2}}
        - {id: too-negative, rule: batch-dims-range, <<: *valid, indices: [4], attrs: {axis: 1, batch_dims: -2}}
        - {id: after-the-axis, rule: batch-before-axis, <<: *valid, indices: [4, 2], attrs: {axis: 0, batch_dims: 1}}
        - {id: smaller-batch, rule: batch-sizes, <<: *valid, attrs: {axis: 1, batch_dims: 1}}
        - {id: larger-batch, rule: batch-sizes, <<: *valid, data: [1, 3], attrs: {axis: 1, batch_dims: 1}}

  - name: elements
    description: The three gathers of elements differ in how the other axes must relate.
    <<: *refused
    matrix:
      op: [jax.numpy.take_along_axis, onnx.GatherElements, openvino.GatherElements]
      fault:
        - *float
        - *high
        - *low
        - *rank
        - {id: no-broadcast, rule: broadcast, <<: *valid, indices: [2, 2], attrs: {axis: 0}}
        - {id: larger, rule: other-axes, <<: *valid, indices: [2, 5]}
        - {id: data-would-broadcast, rule: other-axes, <<: *valid, data: [4, 1]}
        - {id: smaller, rule: other-axes, <<: *valid, indices: [2, 2]}
      exclude:
        - {op: jax.numpy.take_along_axis, fault: [larger, data-would-broadcast, smaller]}
        - {op: [onnx.GatherElements, openvino.GatherElements], fault: no-broadcast}
        - {op: onnx.GatherElements, fault: smaller}

  - name: tuples
    description: The rules of both GatherNDs, and those that only ONNX's has.
    <<: *refused
    matrix:
      op: [onnx.GatherND, openvino.GatherND]
      fault:
        - {id: float-indices, rule: index-type, <<: *valid, indices: [2, 1], index_dtype: float32}
        - {id: scalar-indices, rule: min-rank, <<: *valid, indices: []}
        - {id: scalar-data, rule: min-rank, <<: *valid, data: [], indices: [1]}
        - {id: too-many-batch-dims, rule: batch-dims-range, <<: *valid, indices: [4, 1], attrs: {batch_dims: 2}}
        - {id: smaller-batch, rule: batch-sizes, <<: *valid, indices: [2, 1], attrs: {batch_dims: 1}}
        - {id: larger-batch, rule: batch-sizes, <<: *valid, indices: [8, 1], attrs: {batch_dims: 1}}
        - {id: long-tuple, rule: tuple-length, <<: *valid, indices: [2, 3]}
        - {id: long-batched-tuple, rule: tuple-length, <<: *valid, indices: [4, 2], attrs: {batch_dims: 1}}
        - {id: negative-batch-dims, rule: batch-dims-range, <<: *valid, indices: [4, 1], attrs: {batch_dims: -1}}
        - {id: early-int32, rule: index-type, <<: *valid, indices: [2, 1], index_dtype: int32}
        - {id: early-bfloat16, rule: data-type, <<: *valid, dtype: bfloat16, indices: [2, 1], attrs: {opset: 12}}
        - {id: early-batch-dims, rule: batch-dims-opset, <<: *valid, indices: [4, 1], attrs: {batch_dims: 1, opset: 11}}
        - {id: empty-tuple, rule: empty-tuple, <<: *valid, indices: [2, 0]}
        - {id: past-the-end, rule: index-range, <<: *valid, indices: [2, 1], index: 4}
      exclude:
        - {op: openvino.GatherND, fault: [negative-batch-dims, early-int32, early-bfloat16, early-batch-dims, empty-tuple, past-the-end]}

  - name: at-run-time
    description: Sizes that disagree only once the program runs, so that the kernel must check them.
    matrix:
      fault:
        - {id: onnx.GatherElements, op: onnx.GatherElements, rule: other-axes, indices: [2, 5]}
        - {id: onnx.GatherND, op: onnx.GatherND, rule: batch-sizes, indices: [2, 1], attrs: {batch_dims: 1}}
        - {id: openvino.Gather, op: openvino.Gather, rule: batch-sizes, indices: [2, 3], attrs: {axis: 1, batch_dims: 1}}
        - {id: openvino.GatherElements, op: openvino.GatherElements, rule: other-axes, indices: [2, 2]}
        - {id: openvino.GatherND, op: openvino.GatherND, rule: batch-sizes, indices: [2, 1], attrs: {batch_dims: 1}}
    inputs:
      data: {shape: [4, 3], dtype: float32, dynamic: true}
      indices: {shape: $fault.indices, dtype: int64, values: 0, dynamic: true}
    steps: [{op: $fault.op, args: [data, indices], attrs: $fault.attrs}]
    expect: {reject: $fault.rule}
