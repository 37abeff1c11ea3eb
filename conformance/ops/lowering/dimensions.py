"""What a program demands of its dynamic dimensions, for targets that prove shapes while tracing."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from conformance.core.graph import Dim, Symbol, size_of


class Dimensions:
    def __init__(self) -> None:
        self._equal: dict[Symbol, Dim] = {}
        self._minimums: dict[Symbol, int] = {}
        self._depends_on: dict[Symbol, list[Symbol]] = {}

    def derive(self, size: int, parts: Iterable[Dim], *, always_dynamic: bool = False) -> Dim:
        """Returns a dimension that is computed from others."""
        symbols = [part for part in parts if isinstance(part, Symbol)]
        if not symbols and not always_dynamic:
            return size
        derived = Symbol(f"e{len(self._depends_on)}", size)
        self._depends_on[derived] = symbols
        return derived

    def pin(self, dim: Dim) -> None:
        """Records that the program only works at this case's size."""
        dim = self._resolve(dim)
        if isinstance(dim, Symbol):
            self._equal[dim] = dim.size
            for part in self._depends_on.get(dim, ()):
                self.pin(part)

    def tie(self, first: Dim, second: Dim) -> None:
        first, second = self._resolve(first), self._resolve(second)
        if first == second:
            return
        if isinstance(second, Symbol) and self._is_input(first) and self._is_input(second):
            self._equal[second] = first
        else:
            self.pin(first)
            self.pin(second)

    def at_least(self, dim: Dim, minimum: int) -> None:
        if not isinstance(dim, Symbol) or minimum <= 1:
            return
        if self._is_input(dim) and minimum <= dim.size:
            self._minimums[dim] = max(minimum, self._minimums.get(dim, 1))
        else:
            self.pin(dim)

    def broadcast(self, *shapes: Sequence[Dim]) -> tuple[Dim, ...]:
        """Returns NumPy's broadcast of shapes that are compatible in this case."""
        axes = zip_longest(*(reversed(shape) for shape in shapes), fillvalue=1)
        return tuple(reversed([self._broadcast_axis(dims) for dims in axes]))

    def _broadcast_axis(self, dims: Sequence[Dim]) -> Dim:
        if Symbol not in map(type, dims):
            return next((dim for dim in dims if dim != 1), 1)
        wide = [dim for dim in dims if size_of(dim) != 1] or [dim for dim in dims if dim != 1] or [1]
        result = next((dim for dim in wide if isinstance(dim, int)), wide[0])
        for dim in dims:
            if dim in wide:
                self.tie(result, dim)
            else:
                self.pin(dim)
        return result

    def equals(self) -> dict[Symbol, Dim]:
        return {symbol: self._resolve(symbol) for symbol in self._equal if self._is_input(symbol)}

    def minimums(self) -> dict[Symbol, int]:
        result: dict[Symbol, int] = {}
        for symbol, minimum in self._minimums.items():
            if isinstance(root := self._resolve(symbol), Symbol):
                result[root] = max(minimum, result.get(root, 1))
        return result

    def _is_input(self, dim: Dim) -> bool:
        return isinstance(dim, Symbol) and dim not in self._depends_on

    def _resolve(self, dim: Dim) -> Dim:
        while isinstance(dim, Symbol) and dim in self._equal:
            dim = self._equal[dim]
        return dim
