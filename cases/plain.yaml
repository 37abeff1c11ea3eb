# Written by `python -m conformance.tools.coverage.generation`. See docs/coverage.md.
cases:
- name: jax.lax.dynamic_slice
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    operand: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    start_indices0: {shape: [], values: [4], dynamic: $shapes.dynamic, dtype: $index_dtype}
    start_indices1: {shape: [], values: [0], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: jax.lax.dynamic_slice, args: [operand, start_indices0, start_indices1], attrs: {slice_sizes: [1, 3]}}
  matrix:
    dtype: [bfloat16, bool, complex128, complex64, float16, float32, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, uint16, uint32, uint4, uint64, uint8]
    index_dtype: [int32, int64]
    shapes:
    - &id001 {id: dynamic, dynamic: true}
    - &id002 {id: static, dynamic: false}
    exclude:
    - {index_dtype: int32, shapes: dynamic, dtype: [float32]}
    - {index_dtype: int32, shapes: static, dtype: [bfloat16, bool, complex128, complex64, float16, float32, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, uint16, uint32, uint4, uint64, uint8]}
    - {index_dtype: int64, shapes: dynamic, dtype: [float32]}
- name: jax.lax.gather
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    operand: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    start_indices: {shape: [2, 4, 1], values: [4, 0, 2, 1, 0, 4, 0, 2], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: jax.lax.gather, args: [operand, start_indices], attrs: {dimension_numbers: {offset_dims: [2], collapsed_slice_dims: [0], start_index_map: [0]}, slice_sizes: [1, 3]}}
  matrix:
    dtype: [bfloat16, bool, complex128, complex64, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, uint16, uint32, uint4, uint64, uint8]
    index_dtype: [int32, int64]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: int32, shapes: static, dtype: [bool, complex64, float64, int32, int4, int8, uint4]}
    - {index_dtype: int64, shapes: static, dtype: [bfloat16, bool, complex128, complex64, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int64, int8, uint16, uint32, uint64, uint8]}
- name: jax.lax.select_n
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    which: {shape: [2, 4], values: [1, 0, 1, 0, 0, 1, 0, 1], dynamic: $shapes.dynamic, dtype: $index_dtype}
    cases0: {shape: [2, 4], dtype: $dtype, dynamic: $shapes.dynamic}
    cases1: {shape: [2, 4], dtype: $dtype, dynamic: $shapes.dynamic}
  steps:
  - {op: jax.lax.select_n, args: [which, cases0, cases1], attrs: {}}
  matrix:
    dtype: [bfloat16, bool, complex128, complex64, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, uint16, uint32, uint4, uint64, uint8]
    index_dtype: [bool, int32]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: bool, shapes: static, dtype: [bfloat16, bool, complex128, complex64, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, uint16, uint32, uint4, uint64, uint8]}
- name: jax.numpy.index
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    x: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    indices0: {shape: [2, 4], values: [4, 0, 2, 1, 0, 4, 0, 2], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: jax.numpy.index, args: [x, indices0], attrs: {subscript: 'x[i]'}}
  matrix:
    dtype: [int4, uint4]
    index_dtype: [int32, int64]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: int32, shapes: static, dtype: [int4, uint4]}
- name: jax.numpy.take
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    a: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    indices: {shape: [2, 4], values: [4, 0, 2, 1, 0, 4, 0, 2], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: jax.numpy.take, args: [a, indices], attrs: {axis: 0}}
  matrix:
    dtype: [bfloat16, bool, complex128, complex64, float16, float32, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, uint16, uint32, uint4, uint64, uint8]
    index_dtype: [int32, int64]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: int32, shapes: static, dtype: [float32, int4, uint4]}
    - {index_dtype: int64, shapes: dynamic, dtype: [float32]}
    - {index_dtype: int64, shapes: static, dtype: [bfloat16, bool, complex128, complex64, float16, float32, float64, float8_e4m3fn, float8_e5m2, int16, int32, int64, int8, uint16, uint32, uint64, uint8]}
- name: jax.numpy.take_along_axis
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    arr: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    indices: {shape: [2, 3], values: [4, 0, 2, 1, 0, 4], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: jax.numpy.take_along_axis, args: [arr, indices], attrs: {axis: 0}}
  matrix:
    dtype: [bfloat16, bool, complex128, complex64, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, uint16, uint32, uint4, uint64, uint8]
    index_dtype: [int32, int64]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: int32, shapes: static, dtype: [int4, uint4]}
    - {index_dtype: int64, shapes: static, dtype: [bfloat16, bool, complex128, complex64, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int64, int8, uint16, uint32, uint64, uint8]}
- name: jax.numpy.where
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    condition: {shape: [2, 4], values: [1, 0, 1, 0, 0, 1, 0, 1], dynamic: $shapes.dynamic, dtype: $index_dtype}
    x: {shape: [2, 4], dtype: $dtype, dynamic: $shapes.dynamic}
    y: {shape: [2, 4], dtype: $dtype, dynamic: $shapes.dynamic}
  steps:
  - {op: jax.numpy.where, args: [condition, x, y], attrs: {}}
  matrix:
    dtype: [bfloat16, bool, complex128, complex64, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, uint16, uint32, uint4, uint64, uint8]
    index_dtype: [bool]
    shapes:
    - *id001
- name: stablehlo.gather
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    operand: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    start_indices: {shape: [2, 4, 1], values: [4, 0, 2, 1, 0, 4, 0, 2], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: stablehlo.gather, args: [operand, start_indices], attrs: {dimension_numbers: {collapsed_slice_dims: [0], start_index_map: [0], index_vector_dim: 2, offset_dims: [2]}, slice_sizes: [1, 3]}}
  matrix:
    dtype: [bfloat16, bool, complex128, complex64, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, uint16, uint32, uint4, uint64, uint8]
    index_dtype: [int32, int64]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: int32, shapes: static, dtype: [int4, uint4]}
    - {index_dtype: int64, shapes: static, dtype: [bfloat16, bool, complex128, complex64, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int64, int8, uint16, uint32, uint64, uint8]}
- name: com.microsoft.GatherBlockQuantized
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    data: {shape: [5, 24], dtype: $dtype, dynamic: $shapes.dynamic}
    indices: {shape: [2, 4], values: [4, 0, 2, 1, 0, 4, 0, 2], dynamic: $shapes.dynamic, dtype: $index_dtype}
    scales: {shape: [5, 1], dtype: float32, dynamic: $shapes.dynamic}
  steps:
  - {op: com.microsoft.GatherBlockQuantized, args: [data, indices, scales], attrs: {block_size: 64}}
  matrix:
    dtype: [int4, uint8]
    index_dtype: [int32, int64]
    shapes:
    - *id001
    - *id002
- name: onnx.Gather
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    data: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    indices: {shape: [2, 4], values: [4, 0, 2, 1, 0, 4, 0, 2], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: onnx.Gather, args: [data, indices], attrs: {axis: 0}}
  matrix:
    dtype: [bfloat16, bool, complex128, complex64, float16, float32, float64, int16, int32, int64, int8, string, uint16, uint32, uint64, uint8]
    index_dtype: [int32, int64]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: int32, shapes: dynamic, dtype: [float16]}
    - {index_dtype: int32, shapes: static, dtype: [float32, float64]}
    - {index_dtype: int64, shapes: dynamic, dtype: [float32]}
    - {index_dtype: int64, shapes: static, dtype: [bfloat16, bool, complex128, complex64, float16, float32, float64, int16, int32, int64, int8, uint16, uint32, uint64, uint8]}
- name: onnx.GatherElements
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    data: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    indices: {shape: [2, 3], values: [4, 0, 2, 1, 0, 4], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: onnx.GatherElements, args: [data, indices], attrs: {axis: 0}}
  matrix:
    dtype: [bfloat16, bool, complex128, complex64, float16, float64, int16, int32, int64, int8, string, uint16, uint32, uint64, uint8]
    index_dtype: [int32, int64]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: int64, shapes: static, dtype: [bfloat16, bool, complex128, complex64, float16, float64, int16, int32, int64, int8, uint16, uint32, uint64, uint8]}
- name: onnx.GatherND
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    data: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    indices: {shape: [2, 4, 1], values: [4, 0, 2, 1, 0, 4, 0, 2], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: onnx.GatherND, args: [data, indices], attrs: {batch_dims: 0}}
  matrix:
    dtype: [bfloat16, bool, complex128, complex64, float16, float64, int16, int32, int64, int8, string, uint16, uint32, uint64, uint8]
    index_dtype: [int64]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: int64, shapes: static, dtype: [bfloat16, bool, complex128, complex64, float16, float64, int16, int32, int64, int8, uint16, uint32, uint64, uint8]}
- name: onnx.Where
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    condition: {shape: [2, 4], values: [1, 0, 1, 0, 0, 1, 0, 1], dynamic: $shapes.dynamic, dtype: $index_dtype}
    X: {shape: [2, 4], dtype: $dtype, dynamic: $shapes.dynamic}
    Y: {shape: [2, 4], dtype: $dtype, dynamic: $shapes.dynamic}
  steps:
  - {op: onnx.Where, args: [condition, X, Y], attrs: {}}
  matrix:
    dtype: [bfloat16, bool, complex128, complex64, float16, float64, int16, int32, int64, int8, string, uint16, uint32, uint64, uint8]
    index_dtype: [bool]
    shapes:
    - *id001
- name: openvino.Gather
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    data: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    indices: {shape: [2, 4], values: [4, 0, 2, 1, 0, 4, 0, 2], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: openvino.Gather, args: [data, indices], attrs: {axis: 0, batch_dims: 0}}
  matrix:
    dtype: [bfloat16, bool, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, string, uint16, uint32, uint4, uint64, uint8]
    index_dtype: [int32, int64]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: int32, shapes: static, dtype: [int4, uint4]}
    - {index_dtype: int64, shapes: static, dtype: [bfloat16, bool, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int64, int8, uint16, uint32, uint64, uint8]}
- name: openvino.GatherElements
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    data: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    indices: {shape: [2, 3], values: [4, 0, 2, 1, 0, 4], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: openvino.GatherElements, args: [data, indices], attrs: {axis: 0}}
  matrix:
    dtype: [bfloat16, bool, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, string, uint16, uint32, uint4, uint64, uint8]
    index_dtype: [int32, int64]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: int32, shapes: static, dtype: [float64, int4, uint4]}
    - {index_dtype: int64, shapes: static, dtype: [bfloat16, bool, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int64, int8, uint16, uint32, uint64, uint8]}
- name: openvino.GatherND
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    data: {shape: [5, 3], dtype: $dtype, dynamic: $shapes.dynamic}
    indices: {shape: [2, 4, 1], values: [4, 0, 2, 1, 0, 4, 0, 2], dynamic: $shapes.dynamic, dtype: $index_dtype}
  steps:
  - {op: openvino.GatherND, args: [data, indices], attrs: {batch_dims: 0}}
  matrix:
    dtype: [bfloat16, bool, float16, float32, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, string, uint16, uint32, uint4, uint64, uint8]
    index_dtype: [int32, int64]
    shapes:
    - *id001
    - *id002
    exclude:
    - {index_dtype: int32, shapes: static, dtype: [float32, int4, uint4]}
    - {index_dtype: int64, shapes: dynamic, dtype: [float32]}
    - {index_dtype: int64, shapes: static, dtype: [bfloat16, bool, float16, float32, float64, float8_e4m3fn, float8_e5m2, int16, int32, int64, int8, uint16, uint32, uint64, uint8]}
- name: openvino.Select
  description: Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.
  inputs:
    cond: {shape: [2, 4], values: [1, 0, 1, 0, 0, 1, 0, 1], dynamic: $shapes.dynamic, dtype: $index_dtype}
    then: {shape: [2, 4], dtype: $dtype, dynamic: $shapes.dynamic}
    else: {shape: [2, 4], dtype: $dtype, dynamic: $shapes.dynamic}
  steps:
  - {op: openvino.Select, args: [cond, then, else], attrs: {}}
  matrix:
    dtype: [bfloat16, bool, float16, float64, float8_e4m3fn, float8_e5m2, int16, int32, int4, int64, int8, string, uint16, uint32, uint4, uint64, uint8]
    index_dtype: [bool]
    shapes:
    - *id001
