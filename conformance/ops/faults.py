"""A fault is one plausible way to get an op wrong. It applies to ops by what they declare.

Write a fault from how an implementation goes wrong, never from what a suite catches. It stands in the
file of its op or kind, or in tools/mutants/faults/ if it suits many kinds.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from conformance.core.tensor import Array
from conformance.ops.movement import Movement
from conformance.ops.site import Fused, Site

# The faulty result, or None where the fault lies dormant.
Behaviour = Callable[[Site], Array | Fused | None]
# What a behaviour is shown: ops whose result has elements, ops whose result has none, or ops under vmap.
Scope = Literal["elements", "empty", "vmap"]
# A kind or an op's class, or a test of an op.
Requirement = type[Movement[Any]] | Callable[[Movement[Any]], bool]


@dataclass(frozen=True)
class Fault:
    name: str
    description: str
    requirements: tuple[Requirement, ...] = ()
    behaviour: Behaviour = lambda site: None
    scope: Scope = "elements"
    unenforced_rule: str | None = None

    def applies_to(self, op: Movement[Any]) -> bool:
        return self.name not in op.immune_to and all(_meets(op, each) for each in self.requirements)


def fault(*requirements: Requirement, scope: Scope = "elements") -> Callable[[Behaviour], Fault]:
    """Makes a fault of a function, for each op that meets all the requirements.

    The function's name and docstring are what `conformance mutants` prints.
    """
    return lambda behaviour: Fault(
        behaviour.__name__.replace("_", "-"), behaviour.__doc__ or "", requirements, behaviour, scope
    )


def accepts(name: str, rule: str, what: str) -> Fault:
    """Returns the fault of leaving a rule unchecked, for each op that has a rule of that name."""
    return Fault(f"accepts-{name}", f"Accepts {what}.", (has_rule(rule),), unenforced_rule=rule)


def _meets(op: Movement[Any], requirement: Requirement) -> bool:
    return isinstance(op, requirement) if isinstance(requirement, type) else requirement(op)


def either(*requirements: Requirement) -> Requirement:
    return lambda op: any(_meets(op, each) for each in requirements)


def has_rule(name: str) -> Requirement:
    return lambda op: any(rule.name == name for rule in op.rules)


def has_attr(name: str) -> Requirement:
    return lambda op: name in op.Attrs.model_fields


def has_policy(*outside: str, negative: str | None = None) -> Requirement:
    """Requires a gather that, under some setting, treats indices in this way."""
    return lambda op: (
        is_gather(op)
        and any(
            (not outside or policy.outside in outside) and negative in (None, policy.negative)
            for policy in op.policies()
        )
    )


def is_gather(op: Movement[Any]) -> bool:
    return not op.is_select


def copies(op: Movement[Any]) -> bool:
    return op.copies


def is_select(op: Movement[Any]) -> bool:
    return op.is_select


def takes_narrow_indices(op: Movement[Any]) -> bool:
    return is_gather(op) and "int8" in op.index_dtypes


WRAPS = has_policy(negative="wrap")
BOUNDED = has_policy("clamp", "fill", "modulo", "refuse")  # any index has a meaning
