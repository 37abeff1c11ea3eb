"""XLA's passes that match a gather or select."""

from conformance.targets.passes import Pass

PASSES = (
    Pass("algsimp:gather"),
    Pass("algsimp:select"),
    Pass("algsimp:dynamic-slice"),
    Pass("gather_expander"),
    Pass("gather_simplifier"),
    Pass("batched_gather_scatter_normalizer"),
    Pass("dynamic-index-splitter", excuse="it splits a vector of starts, and StableHLO has only scalar ones"),
    Pass("conditional-to-select", excuse="it rewrites a conditional, which no spec can hold"),
)
PARTITIONER = Pass("spmd-partitioning")
IDLE_PARTITIONER = Pass(PARTITIONER.name, excuse="it needs several devices, as jax:shards=2 has")

# The passes that rewrite what a program computes with, and that XLA can compile without.
OPTIMISATIONS = (
    "algsimp",
    "constant_folding",
    "cse",
    "reshape-mover",
    "simplify-fp-conversions",
    "gather_expander",
)
