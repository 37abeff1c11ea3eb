"""The catalogue. Write a fault from how an implementation goes wrong, never from what a suite catches."""

from conformance.tools.mutants.faults import (
    axes,
    bounds,
    constants,
    data,
    index_types,
    neighbours,
    rules,
    selects,
    sizes,
    windows,
)
from conformance.tools.mutants.mutant import Fault, Mutant

_MODULES = (bounds, index_types, windows, axes, selects, data, sizes, constants, neighbours)

FAULTS = (
    *(item for module in _MODULES for item in vars(module).values() if isinstance(item, Fault)),
    *rules.UNENFORCED,
)
MUTANTS = tuple(Mutant(fault, op) for fault in FAULTS for op in fault.ops)
