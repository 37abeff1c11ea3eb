"""One entry of `cases`, expanded into a case for each row of its matrix and each of its sizes."""

from collections.abc import Iterator
from dataclasses import replace

from conformance.core.case import TIERS, Case, Tolerance
from conformance.core.program import Program
from conformance.specs import limits
from conformance.specs.contexts.catalogue import read_context
from conformance.specs.contexts.drafts import DoesNotFit
from conformance.specs.forms import CaseForm
from conformance.specs.inputs import Sizes, read_sizes
from conformance.specs.matrix.axis_generators import gives_contexts
from conformance.specs.matrix.labels import case_id, without_spaces
from conformance.specs.matrix.references import Row, Substitution
from conformance.specs.matrix.rows import read_matrix
from conformance.specs.programs import ProgramReader
from conformance.specs.selection import Scope
from conformance.specs.tolerances import read_tolerance
from conformance.specs.yaml.nodes import MERGE, Node
from conformance.specs.yaml.problems import Problem, Problems, SpecError, near_miss
from conformance.specs.yaml.validation import choice, key_problems

_KEYS = tuple(CaseForm.model_fields)
_NOT_IN_ROWS = ("name", "matrix", "combine")
_EXACT = Tolerance()


def read_tier(node: Node) -> str:
    return choice(node, "tier", TIERS)


def is_within(tier: str, wanted: str) -> bool:
    return TIERS.index(tier) <= TIERS.index(wanted)


def read_name(entry: Node) -> str:
    entry.mapping("a case: a mapping with `name`, `op` and `inputs`")
    node = entry.get("name")
    if node is None:
        raise SpecError(*_key_problems(entry) or [entry.at("name").problem("a case needs a name")])
    name = without_spaces(node.text)
    if not name or node.varies:
        raise node.mismatch("a name; the matrix's values are added to the id for you")
    if not name.isprintable() or any(mark in name for mark in ("/", "\\", "@", "::")):
        raise node.error("a name can't hold `/`, `\\`, `@`, `::` or control characters")
    if len(name) > limits.NAME_LENGTH:
        raise node.error(f"longer than the limit of {limits.NAME_LENGTH} characters")
    return name


def fixed_tier(entry: Node, default: str) -> str | None:
    """None if the matrix decides."""
    node = entry.get("tier")
    if node is None:
        return None if MERGE in entry.value else default
    return None if node.varies else read_tier(node)


class Entry:
    def __init__(self, node: Node, stem: str, name: str, default_tier: str) -> None:
        self.node = node
        self._stem = stem
        self._name = name
        self._default_tier = default_tier
        try:
            self._matrix = read_matrix(node)
        except SpecError as error:  # an axis may be unknown because `matrix` is misspelled
            raise SpecError(*key_problems(node, "key", [*_KEYS, MERGE], []), *error.problems) from None
        self._body = node.holding({key: part for key, part in node.value.items() if key not in _NOT_IN_ROWS})
        self._substitution = Substitution(frozenset(self._matrix.axes))
        self._misfits: dict[str, str] = {}  # context -> why it doesn't fit; empty once it has fitted a row
        self._skips_rows = False
        self._programs = ProgramReader(
            steps_vary=any(key in node.value and node.at(key).varies for key in ("steps", MERGE))
        )

    def most_cases(self) -> int:
        """A bound that costs nothing to work out."""
        sizes = self.node.get("sizes")
        return self._matrix.most_rows() * (max(1, len(sizes.children())) if sizes else 1)

    def cases(self, wanted_tier: str, scope: Scope, problems: Problems) -> Iterator[Case]:
        for row in self._matrix.rows():
            axes = {axis: self._matrix.label(axis, value) for axis, value in row.items()}
            if not scope.may_hold(f"{self._stem}/{self._name}", axes):
                self._skips_rows = True
                continue
            try:
                yield from self._row_cases(row, axes, wanted_tier)
            except SpecError as error:
                problems.add(*(self._with_example(problem, axes) for problem in error.problems))
        some_fit = "" in self._misfits.values()
        if self._skips_rows or (some_fit and any(map(gives_contexts, self._matrix.node.children()))):
            return
        for label, reason in self._misfits.items():
            if reason:
                problems.add(self.node.at("context").problem(f"{label} fits no case here: {reason}"))

    def _program(self, body: Node, sizes: Sizes) -> Program | None:
        """None where the context doesn't fit. That is an error only if it fits no row at all."""
        context = body.get("context")
        if context is None:
            return self._programs.read(body, sizes)
        label = "+".join(context.derive(read_context))
        earlier, self._misfits[label] = self._misfits.get(label), ""
        try:
            return self._programs.read(body, sizes)
        except DoesNotFit as misfit:
            self._misfits[label] = str(misfit) if earlier is None else earlier
            return None

    def _with_example(self, problem: Problem, axes: dict[str, str]) -> Problem:
        """Names the first row that has a problem which other rows may not have."""
        if not (axes and problem.cause):
            return problem
        return replace(
            problem, message=f"{problem.message} (first in {case_id(self._stem, self._name, axes)})"
        )

    def _row_cases(self, row: Row, axes: dict[str, str], wanted_tier: str) -> Iterator[Case]:
        body = self._substitution.fill(self._body, row)
        assert body is not None
        written_tier = body.get("tier")
        tier = written_tier.derive(read_tier) if written_tier else self._default_tier
        if not is_within(tier, wanted_tier):
            self._skips_rows = True
            return
        problems = Problems()
        problems.add(*_key_problems(body, name_is_known=True))
        tolerance = _EXACT
        if written := body.get("tolerance"):
            with problems.collecting():
                tolerance = written.derive(read_tolerance)
        description = body.get("description")
        if description and isinstance(description.value, dict | list):
            problems.add(*description.mismatch("text").problems)
        with problems.collecting():
            for sizes, all_axes in _sized(body, axes) if _is_complete(body) else ():
                if (program := self._program(body, sizes)) is None:
                    continue
                yield Case(
                    id=case_id(self._stem, self._name, all_axes),
                    name=self._name,
                    program=program,
                    description=description.text.strip() if description else "",
                    tier=tier,
                    tolerance=tolerance,
                    file=self.node.file,
                    line=self.node.line,
                    axes=dict(sorted(all_axes.items())),
                )
        problems.raise_any()


def _is_complete(body: Node) -> bool:
    """Without these parts, or with one misspelled, further errors would only mislead."""
    has_parts = "inputs" in body.value and ("op" in body.value or body.get("steps") is not None)
    return has_parts and not any(
        near_miss(key, _KEYS) in ("attrs", "expect", "sizes", "vmap")
        for key in body.value
        if key not in _KEYS
    )


def _key_problems(entry: Node, *, name_is_known: bool = False) -> list[Problem]:
    if "inputs" in entry.value and "op" in entry.value and name_is_known and entry.value.keys() <= {*_KEYS}:
        return []
    has_steps = entry.get("steps") or any(
        near_miss(key, _KEYS) == "steps" for key in entry.value.keys() - {*_KEYS}
    )
    required = [*([] if name_is_known else ["name"]), *([] if has_steps else ["op"]), "inputs"]
    return key_problems(entry, "key", _KEYS, required)


def _sized(body: Node, axes: dict[str, str]) -> Iterator[tuple[Sizes, dict[str, str]]]:
    """A list of sizes adds to the id. A single mapping has nothing to tell apart."""
    node = body.get("sizes")
    if node is None:
        yield (), axes
        return
    for sizes in node.derive(read_sizes):
        labels = {name: str(size) for name, size in sizes} if isinstance(node.value, list) else {}
        if clash := sorted(labels.keys() & axes.keys()):
            raise node.error(f"{clash[0]} is both a dimension and an axis of the matrix; rename one")
        yield sizes, axes | labels
