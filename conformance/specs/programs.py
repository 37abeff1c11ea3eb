"""One row of an entry, with its `$axis` values filled in, as a program."""

from collections.abc import Sequence

from conformance.core.expectation import Answer
from conformance.core.program import Input, Program
from conformance.core.tensor import Tensor
from conformance.specs import steps as step_reading
from conformance.specs.checking import checked_tensors
from conformance.specs.contexts import catalogue
from conformance.specs.expectations import Pin, read_expect
from conformance.specs.inputs import Declared, Sizes, read_inputs, symbols_of
from conformance.specs.steps import Placed
from conformance.specs.yaml.nodes import Node
from conformance.specs.yaml.problems import Problems, SpecError


class ProgramReader:
    """Reads the rows of one entry. Rows that differ only in `constant` and `dynamic` share their tensors."""

    def __init__(self, *, steps_vary: bool) -> None:
        # Where the matrix chooses the steps, an input may be there for some rows only.
        self._steps_vary = steps_vary
        self._checked: dict[tuple[object, ...], dict[str, Tensor] | SpecError] = {}
        self._defined: set[tuple[object, ...]] = set()

    def read(self, row: Node, sizes: Sizes) -> Program:
        """Raises DoesNotFit for a context that the program can't be put into."""
        _check_parts(row, sizes)
        steps, inputs = self._linked(row, sizes)
        expect = row.get("expect")
        pin = expect.derive(read_expect) if expect else None
        context = row.get("context")
        if context is None or not (names := context.derive(catalogue.read_context)):
            return self._program(steps, inputs, pin, sizes)
        if pin is None:
            self._tensors(inputs, steps, None)  # the case's own mistakes are errors, whatever fits
        elif pin.kind is Answer:
            raise pin.node.error("a context changes the answer, so it can't be pinned; write out `steps`")
        program = self._program(*catalogue.in_context(names, steps, inputs, context), pin, sizes)
        key = (names, *inputs, *steps)
        if key not in self._defined:
            catalogue.check_defined(program, steps, inputs)
            self._defined.add(key)
        return program

    def _program(
        self, steps: Sequence[Placed], inputs: Sequence[Declared], pin: Pin | None, sizes: Sizes
    ) -> Program:
        tensors = self._tensors(inputs, steps, pin)
        taken = {name for name, _ in sizes}
        made = []
        for item in inputs:
            symbols = symbols_of(item, taken)
            taken.update(symbols.values())
            made.append(Input(item.name, tensors[item.name], item.constant, symbols))
        return Program(tuple(made), tuple(placed.step() for placed in steps))

    def _linked(self, row: Node, sizes: Sizes) -> tuple[list[Placed], list[Declared]]:
        groups = row.at("inputs").derive(read_inputs, sizes)
        listed = row.get("steps")
        if listed is None:
            step, inputs = step_reading.single_step(row, step_reading.read_call(row), groups)
            return [step], inputs
        declared = [member for members in groups.values() for member in members]
        steps, inputs, unused = step_reading.used_parts(step_reading.linked_steps(listed, groups), declared)
        if unused and not self._steps_vary:
            raise SpecError(*(node.problem("the last step's result doesn't depend on it") for node in unused))
        return steps, inputs

    def _tensors(
        self, inputs: Sequence[Declared], steps: Sequence[Placed], pin: Pin | None
    ) -> dict[str, Tensor]:
        key = (pin, *inputs, *steps)
        found = self._checked.get(key)
        if found is None:
            try:
                found = checked_tensors(inputs, steps, pin)
            except SpecError as error:
                found = SpecError(*error.problems)
            self._checked[key] = found
        if isinstance(found, SpecError):
            raise SpecError(*found.problems)
        return found


def _check_parts(row: Node, sizes: Sizes) -> None:
    """Reads each part on its own, so that all of their mistakes are reported together."""
    problems = Problems()
    with problems.collecting():
        row.at("inputs").derive(read_inputs, sizes)
    if expect := row.get("expect"):
        with problems.collecting():
            expect.derive(read_expect)
    with problems.collecting():
        if steps := row.get("steps"):
            beside = filter(None, map(row.get, ("op", "attrs", "vmap")))
            problems.add(*(node.problem("goes inside a step when there are `steps`") for node in beside))
            steps.derive(step_reading.read_calls)
        else:
            op = row.at("op").derive(step_reading.read_op)
            with problems.collecting():
                row.at("inputs").derive(step_reading.check_input_names, op)
            step_reading.read_call(row)
    problems.raise_any()
