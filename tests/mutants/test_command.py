import re

import pytest
from click.testing import CliRunner

from conformance.cli import main
from conformance.ops import oracle
from conformance.specs import cases_of
from conformance.tools.mutants.onnx_node_tests import onnx_node_tests, registered_tests
from conformance.tools.mutants.scoring import score


def cli(*args):
    return CliRunner().invoke(main, ["mutants", *map(str, args)], catch_exceptions=False)


def gather(indices, values=(0.5, 1.5, 2.5), **rest):
    data = {"dtype": "float32", "values": list(values)}
    inputs = {"data": data, "indices": {"dtype": "int64", "values": indices}}
    return {"name": "pick", "op": "onnx.Gather", "inputs": inputs, **rest}


@pytest.mark.parametrize(
    ("fault", "weak", "strong"),
    [
        ("negative-not-wrapped", gather([0, 2]), gather([-1])),
        ("lower-bound-exclusive", gather([-1, -2]), gather([-3])),
        ("wrapped-twice", gather([-4, 3], expect="reject"), gather([-4], expect="reject")),
        ("lower-bound-unchecked", gather([-4, 3], expect="reject"), gather([-4], expect="reject")),
        ("float32-through-bfloat16", gather([0]), gather([0], [0.1])),
        ("float32-through-bfloat16", gather([0], [0.1], tolerance={"atol": 0.01}), gather([0], [0.1])),
        ("elementwise-before-lost", gather([0], context="neg-after"), gather([0], context="neg-before")),
        ("accepts-any-axis", gather([0]), gather([0], attrs={"axis": 1}, expect="reject")),
    ],
)
def test_a_mutant_is_caught_only_by_a_case_that_shows_it(fault, weak, strong):
    weak, strong = (score(cases_of(entry, "my")) for entry in (weak, strong))
    assert f"{fault}@onnx.Gather" in map(str, weak.survivors)
    assert f"{fault}@onnx.Gather" in map(str, strong.caught)


def test_the_command_scores_a_users_spec_and_names_the_survivors(tmp_path):
    path = tmp_path / "my.yaml"
    path.write_text(f"cases: [{gather([-1, 0])}]")
    done = cli(path)
    assert done.exit_code == 0
    assert "  lower-bound-exclusive: Treats -n as out of range.\n    in onnx.Gather\n" in done.output
    assert "  negative-not-wrapped:" not in done.output
    assert re.search(r"Not scored, as no case uses them: .*onnx.Where", done.output)
    assert re.search(r"1 case catches \d+ of \d+ mutants", done.output)
    assert cli(path, "--check").exit_code == 1


def test_onnx_node_tests_are_read_as_onnx_means_them():
    tests = registered_tests()
    assert len(tests) >= 13
    for test, case in zip(tests, onnx_node_tests(), strict=True):
        ((_, (expected,)),) = test.data_sets
        assert oracle.expect(case.program).values.tolist() == expected.tolist()


def test_onnx_node_tests_are_scored_on_their_own_ops():
    done = cli("--onnx-node-tests")
    assert re.findall(r"(?m)^(\S+) +\d+ of \d+$", done.output) == [
        f"onnx.{name}" for name in ("Gather", "GatherElements", "GatherND", "Where")
    ]
    assert "  branches-swapped:" not in done.output
    assert cli("--onnx-node-tests", "my.yaml").exit_code == 2
