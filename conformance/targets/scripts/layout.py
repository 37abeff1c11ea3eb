"""The frame that every script shares: inputs, what is expected, the run and the comparison."""

import re
from dataclasses import dataclass, field

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.targets.base import Job
from conformance.targets.scripts.source import array_source

MOST_LINES = 40
AN_ERROR = "an error"

_QUIET = 'os.environ.update(ORT_DISABLE_TELEMETRY="1", OPENVINO_TELEMETRY_OPTOUT="1", CI="true")'
_MODULES = ("ctypes", "functools", "importlib", "math", "ml_dtypes", "re", "subprocess", "tempfile")
_INDENT = "    "


@dataclass(frozen=True)
class Subject:
    job: Job
    options: dict[str, str]
    inputs: dict[str, Array]
    result_dtype: str


@dataclass(frozen=True)
class Recipe:
    """Lines of Python that may use `np`, `os`, the _MODULES and the inputs, by name."""

    inputs: dict[str, Array]
    imports: list[str]
    build: list[str]
    stated_shape: str  # after `build`, an expression for a list in which unknown sizes aren't integers
    run: list[str]  # the last line is an expression for the result, as an array
    setup: list[str] = field(default_factory=list)


def shown(array: Array) -> str:
    """As a script prints and compares it. Unlike `==`, this tells the zeros apart and not the NaNs."""
    return f"{dtypes.name_of(array.dtype)}{list(array.shape)} {array.tolist()}"


def script(recipe: Recipe, expected: Array | None, *, shape_only: bool = False) -> str | None:
    """With no `expected`, the program must be refused. None if it can't be said in MOST_LINES."""
    values = [f"{name} = {array_source(array)}" for name, array in recipe.inputs.items()]
    body = [*recipe.build, *recipe.run[:-1], f"return {recipe.run[-1]}"]
    show = ["def show(x):", '    return f"{x.dtype}{list(x.shape)} {x.tolist()}"']
    actual, fails = "show(run())", "actual != expected"
    if expected is None:
        wanted, fails = f'"{AN_ERROR}"', "not actual.startswith(expected)"
    elif shape_only:
        wanted, show, actual = str(list(expected.shape)), [], "run()"
        body = [
            *recipe.build,
            f"stated = {recipe.stated_shape}  # the result's shape, as stated before running",
            "if len(stated) != len(expected):",
            "    return stated",
            "return [size if isinstance(size, int) else right for size, right in zip(stated, expected)]",
        ]
    else:
        wanted = f"show({array_source(expected)})"
    ending = [
        f"expected = {wanted}",
        'print("expected", expected, flush=True)',
        "try:",
        f"    actual = {actual}",
        "except Exception as error:",
        f'    actual = f"{AN_ERROR}: {{type(error).__name__}}: {{error}}"',
        'print("actual  ", actual)',
        f"raise SystemExit(1 if {fails} else 0)",
    ]
    used = "\n".join([*recipe.setup, *values, *body, wanted])
    modules = [name for name in _MODULES if re.search(rf"\b{name}\.", used)]
    imports = ["import os", _QUIET, *(f"import {name}" for name in modules), "import numpy as np"]
    function = ["def run():", *(_INDENT + line for line in body)]
    return _fitted([[*imports, *recipe.imports], [*recipe.setup, *values], function, show, ending])


def _fitted(blocks: list[list[str]]) -> str | None:
    """Gives up the blank lines, and then joins the shortest neighbours."""
    lines = [line for block in blocks if block for line in ("", *block)][1:]
    if len(lines) > MOST_LINES:
        lines = list(filter(None, lines))
    while len(lines) > MOST_LINES:
        joined = {i: line for i in range(len(lines) - 1) if (line := _joined(lines[i], lines[i + 1]))}
        if not joined:
            return None
        at = min(joined, key=lambda i: len(joined[i]))
        lines[at : at + 2] = [joined[at]]
    return "\n".join(lines) + "\n"


def _joined(first: str, second: str) -> str | None:
    if len(first) - len(first.lstrip()) != len(second) - len(second.lstrip()):
        return None
    if first.endswith(",") and second.endswith(","):
        return f"{first} {second.lstrip()}"
    assignments = all(re.fullmatch(r"\s*\w+ = [^#]*[^\[(]", line) for line in (first, second))
    return f"{first}; {second.lstrip()}" if assignments else None
