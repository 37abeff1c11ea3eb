"""Feeds the loader damaged spec files. Anything but cases or a SpecError is a bug.

python benchmarks/fuzz_loader.py --seconds 600 [--seed N] [SPEC...]
"""

import argparse
import itertools
import random
import re
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Sequence
from pathlib import Path

from conformance.core import dtypes
from conformance.ops.registry import OPS
from conformance.specs import SpecError, literal_spec, load_cases
from conformance.specs.values.data_patterns import DATA_PATTERNS
from conformance.specs.values.index_patterns import INDEX_PATTERNS

SAMPLES = sorted((Path(__file__).parents[1] / "tests/specs/samples").glob("*.yaml"))
SMALL = 4096  # cases with no larger input also have their values made and put to the oracle

_WORD = re.compile(r"[\w.$*&<-]+")
_VALUE = re.compile(r"\[[^\[\]\n]*\]|\{[^{}\n]*\}|(?<=: )[\w.$*-]+|(?<=[\[ ])-?\d+")
_ODD_VALUES = (
    *("0", "1", "2", "-1", "-3", "70", "1.5", "1e400", "99999999999999999999", "nan", "1+2j", "true", "null"),
    *("[]", "{}", "[[]]", "[0]", "[1, 0]", "[[1], 2]", "[null]", "[{}]", "{id: []}", "{<<: $dtype}", "''"),
    *("(0, 1)", "$dtype", "$layout", "$layout.id", "$nothing", "*points", "!!python/none x", "n", "[n, n]"),
    *("bool", "uint64", "f8e5m2", "complex128", "iota", "extremes", "negative", "dtype_limits", "reject"),
)
_FAMILIES = (
    ("0", "1", "2", "3", "4", "5", "-1", "300"),
    dtypes.ALL,
    (*DATA_PATTERNS, *INDEX_PATTERNS),
    (*OPS, "gather", "select_n"),
)


def damaged(text: str, rng: random.Random) -> bytes:
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        text = _damaged_once(text, rng)
    data = bytearray(text.encode(rng.choice(["utf-8"] * 9 + ["utf-16"])))
    if data and rng.random() < 0.05:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


def _damaged_once(text: str, rng: random.Random) -> str:
    if rng.random() < 0.5:
        # Like for like, so that the file stays readable and the damage reaches the later checks.
        family = rng.choice(_FAMILIES)
        if alike := list(re.finditer(rf"(?<![\w$.-])({'|'.join(family)})(?![\w:])", text)):
            old = rng.choice(alike)
            return text[: old.start()] + rng.choice(family) + text[old.end() :]
    kind = rng.random()
    found = list((_VALUE if kind < 0.65 else _WORD).finditer(text))
    if found and kind < 0.85:
        old = rng.choice(found)
        new = rng.choice(_ODD_VALUES) if rng.random() < 0.6 else rng.choice(found)[0]
        return text[: old.start()] + new + text[old.end() :]
    lines = text.split("\n")
    at = rng.randrange(len(lines))
    lines[at] = rng.choice(("", rng.choice(lines), f" {lines[at]}", lines[at][: len(lines[at]) // 2]))
    return "\n".join(lines)


def try_one(samples: Sequence[str], seed: int, scratch: Path) -> bool:
    """Whether the damaged file loaded. It is left at `scratch`."""
    rng = random.Random(seed)
    scratch.write_bytes(damaged(rng.choice(samples), rng))
    with warnings.catch_warnings(action="error"):
        try:
            cases = load_cases([scratch], "full")
        except SpecError as error:
            if not all(problem.line for problem in error.problems):
                raise
            return False
        for case in cases[:30]:
            if all(item.tensor.size <= SMALL for item in case.program.inputs):
                literal_spec(case)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("specs", nargs="*", type=Path, default=SAMPLES)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    samples = [path.read_text(encoding="utf-8") for path in options.specs]
    folder = Path(tempfile.mkdtemp(prefix="fuzz-loader-"))
    scratch, failures = folder / "spec.yaml", set()
    deadline, loaded, slowest = time.monotonic() + options.seconds, 0, 0.0
    for seed in itertools.count(options.seed):
        started = time.monotonic()
        try:
            loaded += try_one(samples, seed, scratch)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (frame.filename, frame.lineno) not in failures:
                failures.add((frame.filename, frame.lineno))
                traceback.print_exception(error, limit=-3)
                print(f"kept as {scratch.rename(folder / f'seed-{seed}.yaml')}\n", file=sys.stderr)
        slowest = max(slowest, time.monotonic() - started)
        if time.monotonic() > deadline:
            break
    tried = seed - options.seed + 1
    print(f"{tried} files, {loaded} loaded, {len(failures)} distinct failures, slowest {slowest:.2f} s")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
