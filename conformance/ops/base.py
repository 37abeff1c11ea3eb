"""What every op provides: rules, a result type, reference semantics and a lowering."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from conformance.core.expectation import Breach, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.lowering.builder import Builder


class Attributes(BaseModel):
    """An op's attributes. Only their form is checked here: the rules belong to `Op.verify`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


A = TypeVar("A", bound=Attributes)


class InvalidValues(Exception):
    """The values make the program invalid."""

    def __init__(self, rule: Rule, how: str) -> None:
        self.breach = Breach(rule, how)


class NoAnswer(Exception):
    """The contract leaves the result open."""

    def __init__(self, rule: Rule, how: str) -> None:
        self.breach = Breach(rule, how)


class Unmodelled(ValueError):
    """The oracle can't speak for this program, so no target may be judged on it."""


class Op(ABC, Generic[A]):
    """An op's contract. The registry finds each subclass that sets a `name`."""

    name: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    params: ClassVar[tuple[str, ...]]  # the inputs' names in the op's own documentation
    variadic: ClassVar[bool] = False  # the last param takes one tensor or more
    optional: ClassVar[int] = 0  # how many of the last params may be left out
    constant_args: ClassVar[tuple[int, ...]] = ()  # those that its documentation calls constants
    rules: ClassVar[tuple[Rule, ...]] = ()  # those that make a program invalid
    copies: ClassVar[bool] = False  # each element of the result is one of its data's, or a fill
    axis_attrs: ClassVar[tuple[str, ...]] = ()  # the attributes that count axes
    Attrs: type[A]

    @property
    def dialect(self) -> str:
        return self.name.partition(".")[0]

    def takes(self, count: int) -> bool:
        """Returns whether the op can be given this many args."""
        return count >= len(self.params) - self.optional and (self.variadic or count <= len(self.params))

    def by_param(self, args: Sequence[Any]) -> dict[str, Any]:
        """Returns one item for each arg under its param's name, with a list for a variadic param."""
        single = len(self.params) - 1
        grouped = [*args[:single], list(args[single:])] if self.variadic else args
        return dict(zip(self.params, grouped, strict=False))

    @abstractmethod
    def verify(self, args: Sequence[Tensor], attrs: A) -> Iterator[Breach]:
        """Yields the rules that the types and attributes break. The methods below assume none is."""

    @abstractmethod
    def result_type(self, args: Sequence[Tensor], attrs: A) -> tuple[str, Shape]:
        """Returns the result's dtype and shape."""

    @abstractmethod
    def evaluate(self, args: Sequence[Tensor], attrs: A) -> Array:
        """Returns the answer. Raises InvalidValues or NoAnswer."""

    @abstractmethod
    def lower(self, g: Builder, args: Sequence[Value], attrs: A) -> Value:
        """Adds the same computation to the graph in portable ops, and returns its result."""

    def static_axes(self, args: Sequence[Tensor], attrs: A) -> Iterator[tuple[int, int]]:
        """Yields the (arg, axis) pairs that decide the result's rank. Asked of invalid programs too."""
        return iter(())

    def data_args(self, count: int) -> Sequence[int]:
        """Returns the args whose values flow into the result, as opposed to steering it."""
        return range(count)

    def setting(self, position: int, arg: Tensor) -> Array | None:
        """Returns values for a generated arg that ordinary data wouldn't suit, such as a scale."""
        return None

    def can_refuse_values(self, attrs: A) -> bool:
        """Returns whether `evaluate` can raise InvalidValues, so that types alone don't settle validity."""
        return False


def require(holds: bool, rule: Rule, how: str) -> Iterator[Breach]:
    """Yields a breach of the rule unless it holds."""
    if not holds:
        yield Breach(rule, how)
