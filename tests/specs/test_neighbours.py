"""Generated values suit a neighbour that only its own class describes."""

import numpy as np
import pytest

from conformance.ops import oracle, registry
from conformance.ops.neighbours.arithmetic import Binary
from conformance.specs import cases_of


class TwiceMinus(Binary):
    name, function = "toy.TwiceMinus", lambda a, b: 2 * a - b

    def terms(self, args, result):
        return 3

    def solve(self, result, other, position):
        return 2 * other - result if position else (result + other) // 2


@pytest.fixture(autouse=True)
def toy_neighbour(monkeypatch):
    monkeypatch.setitem(registry.OPS, TwiceMinus.name, TwiceMinus())
    monkeypatch.setattr(registry, "find_op", registry.OPS.get)


def program_of(inputs, toy_args, gather_args):
    steps = [
        {"op": TwiceMinus.name, "args": toy_args, "out": "toy"},
        {"op": "onnx.Gather", "args": gather_args},
    ]
    (case,) = cases_of({"name": "toy", "inputs": inputs, "steps": steps}, "toy")
    return case.program


def test_an_index_pattern_is_carried_back_through_it():
    inputs = {
        "data": {"dtype": "int32", "values": list(range(7))},
        "i": {"dtype": "int32", "shape": [7]},
        "k": {"dtype": "int32", "values": 50},
    }
    program = program_of(inputs, ["k", "i"], ["data", "toy"])
    assert sorted(oracle.expect(program).values) == list(range(7))


def test_data_leaves_room_for_its_terms():
    inputs = {"data": {"dtype": "int8", "shape": [200]}, "i": {"dtype": "int32", "shape": [7]}}
    program = program_of(inputs, ["data", "data"], ["toy", "i"])
    assert np.abs(program.inputs[0].tensor.values).max() == 127 // 3
