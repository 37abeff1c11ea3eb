"""The parts of a finding's id that follow its stem."""

import hashlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from conformance.bugs.clauses import BESIDE, ROUTE, Clause, default_of, feature_of, is_unusual
from conformance.bugs.symptoms import Symptom, finding_id, slug
from conformance.ops.features import EMPTY, SIZE

Traits = Mapping[str, str]


def ids_for(target: str, symptom: Symptom, cases_by_bug: Mapping[str, Sequence[Traits]]) -> dict[str, str]:
    """Returns the id of each bug's finding. It has a part from the bug's id only where it needs one."""
    triggers = {bug: _trigger(cases) if symptom.is_vague else "" for bug, cases in cases_by_bug.items()}
    uses = Counter(triggers.values())
    return {
        bug: finding_id(target, symptom, trigger, _bug_part(bug) if uses[trigger] > 1 else "")
        for bug, trigger in triggers.items()
    }


def possible_parts(bug: str, case: Traits, keys: Collection[str]) -> set[str]:
    """Returns each part that a finding with this case can have in its id, in any run.

    Users' notes also hold the parts that earlier releases of this tool gave: the route, a clause on
    one of the `keys`, such a key alone, or "other".
    """
    clauses = [Clause(key, (case.get(key, default_of(key)),)) for key in keys]
    # A key stood for several values. A flag has too few, and "empty" is a trigger.
    bare_keys = [key for key in keys if feature_of(key).phrase and key != EMPTY.key]
    earlier = [case[ROUTE.key], *map(str, clauses), *bare_keys, "other"]
    return set(map(slug, [_bug_part(bug), *_triggers(case), *earlier]))


def _trigger(cases: Sequence[Traits]) -> str:
    """Returns a trait of all these cases that is too rare to be shared by chance, even in a small run."""
    return next((word for word in _triggers(cases[0]) if all(word in _triggers(each) for each in cases)), "")


def _triggers(case: Traits) -> list[str]:
    keys = [EMPTY.key, *sorted(key for key in case if key.startswith(BESIDE)), SIZE.key]
    unusual = (key for key in keys if key in case and is_unusual(key, case[key]))
    return ["large" if key == SIZE.key else key for key in unusual]


def _bug_part(bug: str) -> str:
    return hashlib.sha256(bug.encode(errors="replace")).hexdigest()[:6]
