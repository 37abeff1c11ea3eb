"""The oracle against answers that we didn't write, loaded from the installed packages."""

import importlib
import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from onnx import helper

from conformance.core.expectation import Answer
from conformance.judge.comparison import identical
from conformance.ops import oracle
from conformance.ops.registry import FAMILY
from tests.builders import program
from tests.ops.random_programs import seeded, static_programs, with_data_dtype


def onnx_node_tests():
    # Importing a module registers its cases. Collecting every op's would take far longer.
    for module in ("gather", "gatherelements", "gathernd", "where"):
        importlib.import_module(f"onnx.backend.test.case.node.{module}")
    cases = importlib.import_module("onnx.backend.test.case.node")._NodeTestCases
    return [case for case in cases if f"onnx.{case.model.graph.node[0].op_type}" in FAMILY]


def test_onnx_has_node_tests_for_each_of_its_ops():
    covered = {f"onnx.{case.model.graph.node[0].op_type}" for case in onnx_node_tests()}
    assert covered == {name for name in FAMILY if name.startswith("onnx.")}


@pytest.mark.parametrize("case", onnx_node_tests(), ids=lambda case: case.name)
def test_onnx_node_test(case):
    (node,) = case.model.graph.node
    attrs = {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
    for inputs, (expected,) in case.data_sets:
        ours = program(f"onnx.{node.op_type}", *inputs, opset=case.model.opset_import[0].version, **attrs)
        assert identical(oracle.expect(ours).values, np.asarray(expected))


def arrays(drawn):
    return [item.tensor.values for item in drawn.inputs]


@seeded(150)
@given(static_programs("jax.numpy.take"))
def test_numpy_take(drawn):
    (a, indices), attrs = arrays(drawn), drawn.steps[0].attrs
    length = a.size if attrs.axis is None else a.shape[attrs.axis]
    mode = attrs.mode if attrs.mode in ("clip", "wrap") else "raise"
    # NumPy has no fill, and it wraps by repeated subtraction.
    reach = {"raise": length, "wrap": 1000, "clip": 2**63}[mode]
    assume(all(-reach <= index < reach for index in indices.ravel().tolist()))
    expected = np.take(a, indices.astype(np.int64), axis=attrs.axis, mode=mode)
    assert identical(oracle.expect(drawn).values, np.asarray(expected))


@seeded(150)
@given(static_programs("jax.numpy.take_along_axis"))
def test_numpy_take_along_axis(drawn):
    (arr, indices), axis = arrays(drawn), drawn.steps[0].attrs.axis
    assume(all(-arr.shape[axis] <= index < arr.shape[axis] for index in indices.ravel().tolist()))
    assert identical(oracle.expect(drawn).values, np.take_along_axis(arr, indices.astype(np.int64), axis))


@pytest.mark.parametrize("name", ["jax.numpy.where", "onnx.Where", "openvino.Select"])
@seeded(60)
@given(st.data())
def test_numpy_where(name, data):
    drawn = data.draw(static_programs(name))
    assert identical(oracle.expect(drawn).values, np.where(*arrays(drawn)))


def interpret_stablehlo(drawn, result_shape):
    from jax._src.interpreters import mlir
    from jaxlib.mlir import ir
    from jaxlib.mlir.dialects import stablehlo

    def tensor_type(shape, dtype):
        element = dtype.name.replace("uint", "ui").replace("int", "i")
        return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"

    operand, indices = arrays(drawn)
    attrs = drawn.steps[0].attrs
    numbers = ", ".join(
        f"{key} = {value}" for key, value in attrs.dimension_numbers.model_dump(mode="json").items()
    )
    sizes = f"array<i64: {str(list(attrs.slice_sizes))[1:-1]}>" if attrs.slice_sizes else "array<i64>"
    first, second = (tensor_type(array.shape, array.dtype) for array in (operand, indices))
    result = tensor_type(result_shape, operand.dtype)
    text = f"""func.func @main(%operand: {first}, %indices: {second}) -> {result} {{
        %0 = "stablehlo.gather"(%operand, %indices) {{
            dimension_numbers = #stablehlo.gather<{numbers}>, slice_sizes = {sizes}
        }} : ({first}, {second}) -> {result}
        return %0 : {result}
    }}"""
    with mlir.make_ir_context():
        feeds = [
            ir.DenseElementsAttr.get(np.array(array, order="C"), signless=array.dtype.kind == "i")
            for array in (operand, indices)
        ]
        (output,) = stablehlo.eval_module(ir.Module.parse(text), feeds)
        elements = ir.DenseIntElementsAttr(output)
        return np.array([elements[i] for i in range(math.prod(result_shape))], np.int32).reshape(result_shape)


@seeded(200)
@given(static_programs("stablehlo.gather"))
def test_the_stablehlo_interpreter(drawn):
    drawn = with_data_dtype(drawn, FAMILY["stablehlo.gather"], "int32")
    indices = arrays(drawn)[1]
    # The interpreter misreads an unsigned index whose top bit is set.
    assume(indices.dtype.kind == "i" or (indices <= np.iinfo(indices.dtype).max // 2).all())
    answer = oracle.expect(drawn)
    assert isinstance(answer, Answer)
    # Parsing runs StableHLO's verifier, so this checks the result's shape too.
    assert identical(interpret_stablehlo(drawn, answer.values.shape), answer.values)
