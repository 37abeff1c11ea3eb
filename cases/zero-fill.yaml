description: OpenVINO's Gather gives zeros for an index out of range. A rewrite that assumes every element comes from the data loses them.

cases:
  - name: sources
    description: Each source that an optimiser sees through, with an index just outside either end.
    matrix:
      source: [joined, sizes, restored, widened, row]
      index: [3, -4]
      shape: [[], [1]]
      constant: [false, true]
      exclude: [{index: -4, constant: true, shape: [[1]]}]
    standard_rows:
      - {source: [joined, widened], index: -4, constant: true}
      - {source: [joined, widened], shape: [1], constant: true}
      - {source: sizes, index: 3, shape: []}
      - {source: [sizes, restored, row], shape: [1], constant: false}
    inputs:
      element: {count: 3, shape: [1], dtype: float32}
      tensor: {shape: [2, 3, 5], dtype: float32, dynamic: true}
      vector: {shape: [3], dtype: float32}
      scale: {dtype: float32, values: 0.5, constant: true}
      zero: {dtype: uint8, values: 3, constant: true}
      table: {shape: [3], dtype: float16, constant: true}
      integers: {shape: [3, 3], dtype: int32}
      middle: {dtype: int64, values: 1, constant: true}
      indices: {shape: $shape, dtype: int32, values: $index, constant: $constant}
    steps:
      - {op: onnx.Concat, args: [element], attrs: {axis: 0}, out: joined}
      - {op: onnx.Shape, args: [tensor], out: sizes}
      - {op: onnx.QuantizeLinear, args: [vector, scale, zero], out: stored}
      - {op: onnx.DequantizeLinear, args: [stored, scale, zero], out: restored}
      - {op: onnx.Cast, args: [table], attrs: {to: float32}, out: widened}
      - {op: openvino.Gather, args: [integers, middle], out: row}  # so that a stray read finds no zero
      - {op: openvino.Gather, args: [$source, indices]}

  - name: kernels
    description: The plugin picks a kernel by rank, width and count of indices. One that doesn't check its index reads stray memory.
    op: openvino.Gather
    matrix:
      dtype: [int8, float16, int32, int64, float32]
      data: [[2], [64], [65], [3, 2]]
      indices: [[], [4], [65]]
      values: [out_of_range, 500000000]  # a read that far away can't find a zero by luck
      dynamic: [false, true]
    standard_rows:
      - {data: [2], indices: [4], values: 500000000, dynamic: false}
      - {dtype: int32, data: [64], indices: [65], values: 500000000, dynamic: false}
      - {dtype: int32, data: [65], indices: [], values: 500000000, dynamic: false}
      - {dtype: int32, data: [3, 2], indices: [4], values: 500000000, dynamic: true}
    inputs:
      data: {shape: $data, dtype: $dtype, dynamic: $dynamic}
      indices: {shape: $indices, dtype: int32, values: $values, dynamic: $dynamic}
