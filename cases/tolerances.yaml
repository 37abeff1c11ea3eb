description: >
  The same copy under exact comparison and under the epsilons that converters' tests use. Every case here with a
  tolerance has an exact twin, so a tolerance hides nothing: it shows how wide an epsilon a target needs.

definitions:
  - &epsilons
    - {id: exact}
    - {id: ulp-1, tolerance: {ulp: 1}}
    - {id: atol-1e-5, tolerance: {atol: 1.0e-5}}
    - {id: rtol-1e-3, tolerance: {rtol: 1.0e-3}}
    - {id: atol-1e-2, tolerance: {atol: 1.0e-2}}
  - &data
    - {id: constant-float32, dtype: float32, constant: true}
    - {id: float64, dtype: float64, values: [0.1, 0.2, 0.3, 1.1, 2.718281828459045, 3.141592653589793, -0.7, -5.3]}
    - {id: subnormal-float32, dtype: float32, values: [1.0e-40, -0.0, 1.0e-45, 1.5, -3.0e-39, 0.0, 2.5, -1.0e-42]}

cases:
  - name: gather
    description: Weight compression shows on the constant table, and computing in float32 on the float64 one.
    matrix:
      call:
        - {id: jax.lax.gather, op: jax.lax.gather, indices: [8, 1], attrs: {dimension_numbers: {offset_dims: [], collapsed_slice_dims: [0], start_index_map: [0]}, slice_sizes: [1], mode: fill}}
        - {id: onnx.Gather, op: onnx.Gather, indices: [8]}
        - {id: openvino.GatherElements, op: openvino.GatherElements, indices: [8]}
      data: *data
      epsilon: *epsilons
    inputs:
      data: {shape: [8], <<: $data}
      indices: {shape: $call.indices, dtype: int32}
    steps: [{op: $call.op, args: [data, indices], attrs: $call.attrs}]
    tolerance: $epsilon.tolerance

  - name: select
    description: The same data as a select's branch.
    matrix: {op: [jax.lax.select_n, onnx.Where], data: *data, epsilon: *epsilons}
    inputs:
      condition: {shape: [8], dtype: bool}
      x: {shape: [8], <<: $data}
      y: {shape: [8], <<: $data}
    steps: [{op: $op, args: [condition, x, y]}]
    tolerance: $epsilon.tolerance
