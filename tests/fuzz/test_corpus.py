import itertools
from collections import Counter

import pytest

from conformance.core.result import Result, Route, Verdict
from conformance.ops.drawing import Dice
from conformance.specs import cases_of
from conformance.tools.fuzz import Corpus, draw_cases

OP = "onnx.Gather"


def case(name):
    """Returns a case whose data has a name that its edits keep."""
    entry = {
        "name": name,
        "inputs": {name: {"dtype": "float32", "shape": [4, 3]}, "indices": {"dtype": "int64", "shape": [2]}},
        "steps": [
            {"op": "onnx.Neg", "args": [name], "out": "negated"},
            {"op": OP, "args": ["negated", "indices"]},
        ],
    }
    return cases_of(entry, "parents")[0]


def fired(*passes, verdict=Verdict.PASS):
    return [Result("a/b", "onnxruntime", verdict, Route.NATIVE, evidence={"passes": list(passes)})]


def kept(corpus):
    programs = (corpus.draw_kept(Dice(throw), OP) for throw in range(200))
    return Counter(program.inputs[0].name for program in programs if program)


def test_the_rarer_its_pass_the_more_often_a_program_is_drawn():
    corpus = Corpus()
    for name, passes, count in (("plain", (), 90), ("seldom", ("B",), 9), ("once", ("C",), 1)):
        for _ in range(count):
            corpus.record(case(name).program, fired("Always", *passes))
    drawn = kept(corpus)
    assert drawn["once"] > 2 * drawn["seldom"] > drawn["plain"] == 0


def test_a_failing_program_is_not_kept():
    corpus = Corpus()
    corpus.record(case("failing").program, fired("Rare", verdict=Verdict.DIVERGED))
    assert not kept(corpus)


@pytest.mark.parametrize("from_suite", [False, True])
def test_later_cases_are_edits_of_what_the_corpus_holds(from_suite):
    corpus, parent = Corpus(), case("parent")
    if from_suite:
        corpus.add_regions([parent])
    else:
        corpus.record(parent.program, fired("Rare"))
    programs = [each.case.program for each in itertools.islice(draw_cases(1, [OP], corpus), 40)]
    children = [program for program in programs if any(step.out == "negated" for step in program.steps)]
    assert 5 <= len(children) < 30
    assert len({tuple(step.op for step in program.steps) for program in children}) > 2
