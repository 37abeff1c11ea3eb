description: A Where between DequantizeLinear and QuantizeLinear, which optimisers fuse into a select of the stored integers.

definitions:
  - &tensor {id: tensor, shape: [], scale: 1, attrs: {}}
  - &finer {id: finer, shape: [], scale: 0.5, attrs: {}}
  - &rows {id: rows, shape: [2], scale: [1, 2], attrs: {axis: 0}}
  - &columns {id: columns, shape: [4], scale: [1, 2, 4, 2], attrs: {axis: 1}}
  - &blocks {id: blocks, shape: [2, 2], scale: [1, 2, 4, 1], attrs: {block_size: 2}}
  - &plain
    x: [*tensor]
    y: [*tensor]
    result: [*finer]
    stored: [uint8]
    float: [float32]
    zeros: [&all-zeros {id: all, x: [x, x_scale, x_zero], y: [y, y_scale, y_zero], result: [picked, scale, zero]}]
    run_time: [{id: none, x: true, y: true, x_zero: true, result: true}]
    shapes: [&equal {id: equal, condition: [2, 4], x: [2, 4], y: [2, 4]}]
  - &zeros
    - *all-zeros
    - {<<: *all-zeros, id: not-x, x: [x, x_scale]}
    - {<<: *all-zeros, id: not-result, result: [picked, scale]}
    - {id: none, x: [x, x_scale], y: [y, y_scale], result: [picked, scale]}
  - &run-time
    - {id: x-scale, x: false, y: true, x_zero: true, result: true}
    - {id: x-zero, x: true, y: true, x_zero: false, result: true}
    - {id: result, x: true, y: true, x_zero: true, result: false}
    - {id: all, x: false, y: false, x_zero: false, result: false}
  - &both-branches
    inputs:
      condition: {shape: $shapes.condition, dtype: bool}
      x: {shape: $shapes.x, dtype: $stored}
      y: {shape: $shapes.y, dtype: $stored}
      x_scale: {shape: $x.shape, dtype: $float, values: $x.scale, constant: $run_time.x}
      x_zero: {shape: $x.shape, dtype: $stored, values: 1, constant: $run_time.x_zero}
      y_scale: {shape: $y.shape, dtype: $float, values: $y.scale, constant: $run_time.y}
      y_zero: {shape: $y.shape, dtype: $stored, values: 1, constant: $run_time.y}
      scale: {shape: $result.shape, dtype: $float, values: $result.scale, constant: $run_time.result}
      zero: {shape: $result.shape, dtype: $stored, values: 1, constant: $run_time.result}
    steps:
      - {op: onnx.DequantizeLinear, args: $zeros.x, attrs: $x.attrs, out: first}
      - {op: onnx.DequantizeLinear, args: $zeros.y, attrs: $y.attrs, out: second}
      - {op: onnx.Where, args: [condition, first, second], out: picked}
      - {op: onnx.QuantizeLinear, args: $zeros.result, attrs: {<<: $result.attrs, output_dtype: $stored}}

cases:
  - name: scales
    description: One scale for a tensor, an axis or a block, for each of the three tensors. Where two scales are equal, a kernel may copy.
    <<: *both-branches
    matrix:
      <<: *plain
      x: [*tensor, *rows, *blocks]
      y: [*tensor, *columns]
      result: [*tensor, *finer, {<<: *rows, scale: [1, 0.5]}]
      exclude: [{x: [rows, blocks], y: columns}]
    standard_rows:
      - {x: [rows, blocks], result: [tensor, finer]}
      - {y: columns, result: finer}
      - {x: tensor, y: tensor, result: rows}

  - name: types
    description: Each stored dtype and each float. A fused kernel may have fewer.
    <<: *both-branches
    matrix: {<<: *plain, stored: [int8, int16, uint16], float: [float32, float16]}

  - name: zero-points
    description: A zero point may be left out.
    <<: *both-branches
    matrix: {<<: *plain, stored: [int8], zeros: *zeros, shapes: [{id: vector, condition: [9], x: [9], y: [9]}]}

  - name: run-time-scales
    description: A scale or a zero point needn't be a constant.
    <<: *both-branches
    matrix: {<<: *plain, run_time: *run-time}

  - name: broadcasts
    description: Any of the three args may be the smaller one.
    <<: *both-branches
    matrix:
      <<: *plain
      shapes: &broadcasts
        - {id: condition, condition: [4], x: [2, 4], y: [2, 4]}
        - {id: scalar-condition, condition: [], x: [2, 4], y: [2, 4]}
        - {id: column-condition, condition: [2, 1], x: [2, 4], y: [4]}
        - {id: scalar-branches, condition: [2, 4], x: [], y: [1]}
        - {id: outer, condition: [2, 1, 1], x: [3, 1], y: [4]}
        - {id: empty, condition: [0, 4], x: [4], y: [1, 1]}

  - name: selected-scale
    description: The select chooses the QuantizeLinear's scale, not its data.
    matrix:
      args: [{id: stored, args: [condition, first, second]}, {id: constant, args: [condition, first, one]}]
      shape: [[], [2]]
    inputs:
      data: {dtype: float32, values: [[4, 8], [12, 16]]}
      condition: {shape: $shape, dtype: bool}
      x: {shape: $shape, dtype: uint8, values: 2}
      y: {shape: $shape, dtype: uint8, values: 4}
      one: {dtype: float32, values: 1, constant: true}
      zero: {dtype: uint8, values: 0, constant: true}
    steps:
      - {op: onnx.DequantizeLinear, args: [x, one, zero], out: first}
      - {op: onnx.DequantizeLinear, args: [y, one, zero], out: second}
      - {op: onnx.Where, args: $args.args, out: scale}
      - {op: onnx.QuantizeLinear, args: [data, scale]}

  - name: crossed
    description: The stored dtypes, zero points, run-time scales and broadcasts, crossed.
    tier: full
    <<: *both-branches
    matrix: {<<: *plain, stored: [int8, uint8, int16], zeros: *zeros, run_time: *run-time, shapes: *broadcasts}

  - &constant-branch
    name: constant-branch
    description: One branch is a plain constant, as in a mask, which an optimiser quantises itself so that it can fuse the rest.
    combine: pairwise
    matrix:
      stored: [int8, uint8, int16]
      fill: [0, 3, -5]
      fill_shape: [[], [1]]
      order: [{id: first, args: [condition, fill, wide]}, {id: second, args: [condition, wide, fill]}]
      scale: [*tensor, *columns]
      shared: [{id: "no", result: stored}, {id: "yes", result: sum}]
    inputs:
      condition: {shape: [2, 4], dtype: bool}
      x: {shape: [2, 4], dtype: $stored}
      x_scale: {shape: $scale.shape, dtype: float32, constant: true}
      x_zero: {shape: $scale.shape, dtype: $stored, values: 1, constant: true}
      fill: {shape: $fill_shape, dtype: float32, values: $fill, constant: true}
      scale: {dtype: float32, values: 0.5, constant: true}
      zero: {dtype: $stored, values: 20, constant: true}
    steps:
      - {op: onnx.DequantizeLinear, args: [x, x_scale, x_zero], attrs: $scale.attrs, out: wide}
      - {op: onnx.Where, args: $order.args, out: picked}
      - {op: onnx.QuantizeLinear, args: [picked, scale, zero], out: stored}
      - {op: onnx.DequantizeLinear, args: [stored, scale, zero], out: again}
      - {op: onnx.Add, args: [again, fill], out: sum}
      - {op: onnx.Unsqueeze, args: [$shared.result], attrs: {axes: [0]}}
  - {<<: *constant-branch, name: constant-branch-crossed, tier: full, combine: product}
