import onnx
import pytest

from conformance.core.errors import NotApplicable
from conformance.ops.lowering import graphs
from conformance.targets import BUILT_IN, parse_target
from tests.targets import programs
from tests.targets.programs import data, ints, single, steps


def job_for(text, program):
    target = parse_target(text)
    return target.translate(graphs.lower(program, target.dialects))


def model_for(program):
    return onnx.load_model_from_string(job_for("onnxruntime", program).data["onnx_model"])


def two_gathers(first, second):
    calls = (("onnx.Gather", "x i", {"opset": first}), ("onnx.Gather", "_ i", {"opset": second}))
    return steps({"x": data(3), "i": ints([1, 0])}, *calls)


@pytest.mark.parametrize("target", BUILT_IN)
def test_the_key_ignores_run_time_values_and_nothing_else(target):
    def key(x, picks, form="static"):
        return job_for(target, single("onnx.Gather", x, ints(picks), form=form)).key

    assert key(data(3), [0]) == key(data(3, start=5), [1])
    assert key(data(3), [0]) != key(data(4), [0])
    assert key(data(3), [0]) != key(data(3, dtype="int32"), [0])
    assert key(data(3), [0], "constant") != key(data(3), [1], "constant")


@pytest.mark.parametrize(
    ("target", "program", "reason"),
    [
        ("openvino", programs.family(dtype="complex64")["onnx.Gather"], "no complex64"),
        ("onnxruntime", programs.family(dtype="float8_e5m2")["jax.numpy.take"], "doesn't take float8_e5m2"),
        ("onnxruntime", programs.neighbours(opset=11)["shape"], "opset 13 or later"),
        ("onnxruntime", two_gathers(13, 17), "one opset"),
        ("jax", programs.empties("dynamic")["no indices"], "can't be 0"),
        ("openvino-jax", programs.family("dynamic")["jax.lax.select_n"], "static"),
    ],
)
def test_what_a_dialect_cannot_say_is_not_applicable(target, program, reason):
    with pytest.raises(NotApplicable, match=reason):
        job_for(target, program)


@pytest.mark.parametrize(("opset", "ir_version"), [(1, 4), (11, 6), (17, 8), (21, 10)])
def test_a_model_has_the_oldest_ir_version_for_its_opset(opset, ir_version):
    model = model_for(two_gathers(opset, opset))
    assert (model.opset_import[0].version, model.ir_version) == (opset, ir_version)


@pytest.mark.parametrize("form", ["static", "dynamic", "constant"])
def test_models_satisfy_onnxs_own_checker(form):
    groups = [programs.family(form), programs.variants(form), programs.empties(form)]
    groups += [programs.neighbours(form, opset) for opset in (13, 17, 18)]
    for program in (program for group in groups for program in group.values()):
        model = model_for(program)
        assert not model.graph.output[0].type.tensor_type.HasField("shape")
        inferred = onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)
        inferred.graph.output[0].type.tensor_type.shape.SetInParent()  # the checker demands one
        onnx.checker.check_model(inferred)
