import itertools
from collections import defaultdict

import pytest

from conformance.core.expectation import Answer
from conformance.ops import oracle
from conformance.ops.faults import Fault
from conformance.ops.registry import FAMILY
from conformance.specs import bundled_suite, general_specs, load_cases
from conformance.tools.fuzz import draw_cases
from conformance.tools.mutants.faults import all_faults
from conformance.tools.mutants.scoring import Mutant, Trial, all_mutants, score

FAULTS, MUTANTS = all_faults(), all_mutants()


@pytest.fixture(scope="module")
def drawn():
    return [each.case for each in itertools.islice(draw_cases(5), 280)]


def test_the_standard_tier_catches_every_mutant():
    result = score(load_cases(general_specs(bundled_suite()), "standard"))
    assert [str(mutant) for mutant in result.survivors] == []
    assert len(result.caught) == len(MUTANTS)


def test_the_catalogue_is_broad_and_described():
    assert len({fault.name for fault in FAULTS}) == len(FAULTS) >= 60
    assert len(set(MUTANTS)) == len(MUTANTS)
    assert {mutant.op for mutant in MUTANTS} == set(FAMILY)
    assert all(fault.description.endswith(".") for fault in FAULTS)


def test_an_op_is_immune_only_to_faults_that_exist():
    names = {fault.name for fault in FAULTS}
    assert [(op.name, name) for op in FAMILY.values() for name in op.immune_to if name not in names] == []


def test_an_unenforced_rule_is_one_of_its_op():
    for mutant in MUTANTS:
        assert mutant.fault.unenforced_rule in (None, *(rule.name for rule in FAMILY[mutant.op].rules)), (
            mutant
        )


def test_the_mutants_tools_are_not_faults_themselves(drawn):
    faithful = [
        Fault("reads", "", (), lambda site: site.read(site.indices, data=site.data)),
        Fault("reads-at", "", (), lambda site: site.read_at(site.sources)),
        Fault("reads-with", "", (), lambda site: site.read_with()),
        Fault("reads-nothing", "", (), lambda site: site.read(), scope="empty"),
    ]
    assert score(drawn, [Mutant(fault, op) for fault in faithful for op in FAMILY]).caught == {}


def test_no_mutant_is_wrong_everywhere_unless_it_is_meant_to_be(drawn):
    trials = defaultdict(list)
    for case in drawn:
        if isinstance(answer := oracle.expect(case.program), Answer) and answer.values.size:
            for op in {step.op for step in case.program.steps if step.vmap is None}:
                trials[op].append(Trial(case))
    always_wrong = [each for each in MUTANTS if all(trial.catches(each) for trial in trials[each.op])]
    assert {each.fault.name for each in always_wrong} <= {"branches-swapped"}
