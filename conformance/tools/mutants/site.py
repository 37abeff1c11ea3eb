"""One gather or select in a program, as a faulty implementation sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import FILL
from conformance.core.program import Input, Program, Step
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.indexing import IndexPolicy, to_int64
from conformance.ops.movement import Movement, pick
from conformance.ops.registry import FAMILY


class Aborted(Exception):
    """The faulty implementation gives up with an error."""


class Crashed(Exception):
    """It reads outside its buffer or divides by zero, which is no way to refuse a program."""


@dataclass(frozen=True, eq=False)
class Fused:
    """The result of a later step, which the faulty implementation has merged into this one."""

    step: Step
    values: Array


@dataclass(frozen=True, eq=False)
class Site:
    program: Program
    step: Step
    args: Sequence[Tensor]
    tensors: Mapping[str, Tensor]  # the inputs and the earlier steps' results
    first_run: "Site | None" = None  # the same step in the first case that shares this one's compile

    @property
    def op(self) -> Movement[Any]:
        return FAMILY[self.step.op]

    @property
    def attrs(self) -> Any:
        return self.step.attrs

    @property
    def policy(self) -> IndexPolicy:
        return self.op.policy(self.attrs)

    @property
    def indices(self) -> Array:
        """Of a select, the condition."""
        return self.args[self.op.index_arg].values

    @property
    def wide_indices(self) -> Array:
        return to_int64(self.indices)

    @cached_property
    def extents(self) -> Array:
        """How many positions each index has to choose from."""
        return self.op.index_space(self.args, self.attrs).extents_for(self.indices)

    @property
    def data_args(self) -> Sequence[int]:
        return self.op.data_args(len(self.args))

    @cached_property
    def data(self) -> list[Array]:
        return [self.args[position].values for position in self.data_args]

    @property
    def dtype(self) -> str:
        return self.args[self.data_args[0]].dtype

    @cached_property
    def shape(self) -> Shape:
        return self.op.result_type(self.args, self.attrs)[1]

    @cached_property
    def _trace(self) -> tuple[Array, Array]:
        return self.op.trace(self.args, self.attrs)

    @property
    def answer(self) -> Array:
        return self._trace[0]

    @property
    def sources(self) -> Array:
        return self._trace[1]

    def read(
        self,
        indices: Array | None = None,
        *,
        data: Sequence[Array] | None = None,
        fill: object = None,
        **policy: Any,
    ) -> Array:
        """The op on other inputs, or under another policy. An index without a meaning reads zero."""
        args = list(self.args)
        if indices is not None:
            args[self.op.index_arg] = Tensor.of(indices)
        data = self.data if data is None else data
        for position, values in zip(self.data_args, data, strict=True):
            args[position] = Tensor.of(values)
        rules = replace(self.policy, **policy)
        if rules.outside != "undefined":
            rules.check(args[self.op.index_arg].values, self.op.index_space(args, self.attrs))
        return pick(data, self.op.sources(args, self.attrs, rules), self._fill(fill))

    def read_at(self, sources: Array) -> Array:
        """The elements at other offsets than the right ones. What should be filled still is."""
        filled = self.sources == FILL
        if (((sources < 0) | (sources >= sum(part.size for part in self.data))) & ~filled).any():
            raise Crashed("read outside the buffer")
        return pick(self.data, np.where(filled, FILL, sources), self._fill(None))

    def read_with(self, **attrs: object) -> Array:
        """The op with some attributes misread."""
        misread = replace(self, step=replace(self.step, attrs=self.attrs.model_copy(update=attrs)))
        for breach in self.op.verify(self.args, misread.attrs):
            raise Aborted(str(breach))
        return misread.read()

    def source_coordinates(self) -> list[Array]:
        """For a gather: where each element of the result lies in the data."""
        shape = self.data[0].shape
        if not self.data[0].size or not shape:
            return [np.zeros(self.shape, np.int64) for _ in shape]
        return list(np.unravel_index(np.maximum(self.sources, 0), shape))

    def is_constant(self, position: int) -> bool:
        return all(item.constant for item in self._inputs_of(position))

    @property
    def constant_indices(self) -> bool:
        return self.is_constant(self.op.index_arg)

    @property
    def constant_data(self) -> bool:
        return all(map(self.is_constant, self.data_args))

    @property
    def dynamic(self) -> bool:
        inputs = (item for position in range(len(self.args)) for item in self._inputs_of(position))
        return any(item.dynamic and not item.constant for item in inputs)

    def producer(self, position: int, *ops: str) -> Step | None:
        """The step that makes an arg, if it is one of `ops`."""
        name = self.step.args[position]
        return next((step for step in self.program.steps if step.out == name and step.op in ops), None)

    def consumer(self, *ops: str) -> Step | None:
        """A step that takes the result, if it is one of `ops`."""
        return next((s for s in self.program.steps if self.step.out in s.args and s.op in ops), None)

    def _inputs_of(self, position: int) -> list[Input]:
        needed = {self.step.args[position]}
        for step in reversed(self.program.steps):
            if step.out in needed:
                needed.update(step.args)
        return [item for item in self.program.inputs if item.name in needed]

    def _fill(self, fill: object) -> Array:
        if fill is None:
            fill = self.op.used_fill(self.dtype, self.attrs)
        return np.array(0 if fill is None else fill, dtypes.to_numpy(self.dtype))
