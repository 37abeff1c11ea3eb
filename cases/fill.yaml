description: What an index out of range gives, for each dtype and each `fill_value`.

definitions:
  - &rows {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0]}
  - &lax {id: jax.lax.gather, op: jax.lax.gather, indices: [6, 1], attrs: {dimension_numbers: *rows, slice_sizes: [1, 2], mode: fill}}
  - &take {id: jax.numpy.take, op: jax.numpy.take, indices: [6], attrs: {axis: 0}}
  - &along {id: jax.numpy.take_along_axis, op: jax.numpy.take_along_axis, indices: [6, 2], attrs: {axis: 0}}
  - &ov {id: openvino.Gather, op: openvino.Gather, indices: [6], attrs: {axis: 0}}

cases:
  - name: default
    description: NaN, the signed minimum, the unsigned maximum or True in JAX; zero in OpenVINO.
    matrix:
      call: [*lax, *take, *along, *ov]
      dtype: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8_e4m3fn, float8_e5m2, float16, bfloat16, float64, complex64, complex128]
      exclude:
        - {call: openvino.Gather, dtype: [complex64, complex128]}
        - {call: [jax.numpy.take, jax.numpy.take_along_axis], dtype: [int16, int64, uint16, uint32, uint64, float8_e4m3fn, float8_e5m2, bfloat16, float64, complex128]}
    standard_rows:
      - {call: jax.lax.gather, dtype: [uint32, uint64, complex128]}
      - {call: jax.numpy.take, dtype: bool}
      - {call: jax.numpy.take_along_axis, dtype: uint8}
      - {call: openvino.Gather, dtype: [int8, int16, int32, int64, uint16, float8_e4m3fn, float8_e5m2, float16, bfloat16, float64]}
    inputs:
      data: {shape: [5, 2], dtype: $dtype}
      indices: {shape: $call.indices, dtype: int32, values: out_of_range}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]

  - name: given
    description: Fills that are false in a test for truth, or that a float32 wouldn't carry.
    matrix:
      call: [*lax, *take, *along]
      fill:
        - {id: zero, dtype: float32, value: 0}
        - {id: negative-zero, dtype: float32, value: -0.0}
        - {id: minus-infinity, dtype: float32, value: -.inf}
        - {id: fraction, dtype: float16, value: 0.1}
        - {id: past-float32, dtype: int32, value: 16777217}
        - {id: top-bit, dtype: uint8, value: 200}
        - {id: "false", dtype: bool, value: false}
        - {id: complex, dtype: complex64, value: 1-2j}
      constant: [false, true]
      exclude: [{call: [jax.numpy.take, jax.numpy.take_along_axis], constant: true}]
    standard_rows:
      - {call: jax.numpy.take, fill: "false"}
      - {call: jax.numpy.take_along_axis, fill: negative-zero}
      - {call: jax.lax.gather, fill: [zero, minus-infinity, fraction, past-float32, top-bit, complex], constant: false}
    inputs:
      data: {shape: [5, 2], dtype: $fill.dtype, constant: $constant}
      indices: {shape: $call.indices, dtype: int32, values: out_of_range, constant: $constant}
    steps: [{op: $call.op, args: [data, indices], attrs: {<<: $call.attrs, fill_value: $fill.value}}]

  - name: unused
    description: In clip mode a `fill_value` changes nothing.
    matrix: {call: [*lax, *take, *along]}
    inputs:
      data: {shape: [5, 2], dtype: float32}
      indices: {shape: $call.indices, dtype: int32, values: out_of_range}
    steps: [{op: $call.op, args: [data, indices], attrs: {<<: $call.attrs, mode: clip, fill_value: 99}}]
