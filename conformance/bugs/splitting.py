"""Tells apart the faults that share a symptom."""

from conformance.bugs.clauses import SEVERAL_STEPS, WHERES
from conformance.bugs.conditions import Account, Cases, FeatureTable
from conformance.bugs.symptoms import Symptom
from conformance.core.result import Route

# The ops that end up in one kernel of a runtime, natively or through our lowering.
_KERNELS = (
    ("onnx.Gather", "openvino.Gather", "jax.numpy.take"),
    ("onnx.GatherElements", "openvino.GatherElements", "jax.numpy.take_along_axis", "jax.lax.select_n"),
    ("onnx.GatherND", "openvino.GatherND", "jax.lax.gather", "stablehlo.gather"),
    WHERES,
)


def faults(table: FeatureTable, symptom: Symptom, failing: Cases, passing: Cases) -> list[Account]:
    if not symptom.may_be_several_faults:
        return [table.account(failing, passing)]
    accounts = table.split(failing, passing)
    return [part for account in accounts for part in _by_kernel(table, account, passing)]


def _by_kernel(table: FeatureTable, account: Account, passing: Cases) -> list[Account]:
    """Where one kernel passes under the same triggers, the fault isn't common to them all.

    Then each kernel that fails natively has a fault of its own, and so have the other lowered graphs.
    """
    native, alone = table.having("route", Route.NATIVE), ~table.having(SEVERAL_STEPS, "yes")
    own, alike = account.cases & native, passing & native & table.meeting(account.triggers)
    kernels = [table.having("op", *ops) for ops in _KERNELS]
    if not any(each & alike and not each & own for kernel in kernels for each in (kernel, kernel & alone)):
        return [account]
    # A kernel that fails only beside other ops explains no failure of a lone op.
    reaches = [kernel if kernel & own & alone else kernel & ~alone for kernel in kernels if kernel & own]
    # The lowering of a `where` has nothing in common with the others'.
    rest, wheres = ~sum(reaches), table.having("op", *WHERES)
    parts = [
        account.cases & each for each in (*reaches, rest & wheres, rest & ~wheres) if account.cases & each
    ]
    return [account] if len(parts) == 1 else [each for part in parts for each in table.split(part, passing)]
