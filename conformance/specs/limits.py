"""How much a spec may ask for. Each is far above real use, and checked before the work is done."""

FILE_BYTES = 64 * 2**20
VALUES_PER_FILE = 2_000_000  # YAML scalars, lists and mappings, with aliases and axes written out
NESTING = 64
CASES = 250_000  # in one load, counted before `exclude`
INCLUDE_CHECKS = 5_000_000  # a matrix's rows times its `include` and `exclude` entries
PAIRS = 3_000  # pairs of values under `combine: pairwise`
RANK = 32
ELEMENTS = 2**32  # in one tensor
TENSOR_BYTES = 2**32
INPUT_BYTES = 2**34  # in one case
ELEMENTS_EVALUATED = 2**24  # in a program that the oracle must run while it is loaded
INPUTS = 1_024  # in one case
STEPS = 64
NAME_LENGTH = 400

TOO_DEEP = f"nested deeper than the limit of {NESTING} levels"
GENERATED = 20_000  # values of one generated axis
