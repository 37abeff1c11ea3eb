"""The graph that adapters translate: portable ops, and ops of the target's own dialect.

A native node's `op` is a full op name such as `onnx.Gather`, and its `attrs` are the op's
attributes as plain data, with `vmap` (the `in_axes`) added where JAX is to map it. It may be
invalid on purpose, so an adapter passes it on unchecked; its result type is then a guess.

A portable node is always valid, and its indices are int64, non-negative and in range.

| op | args; attrs | gives |
|---|---|---|
| `size` | x; `axis` | a *size*: the axis's length at run time. Only the next five ops take one. |
| `size_product` | sizes; `factor` | a size: their product times the factor |
| `sizes` | sizes; `shape` | `shape` as an int64 vector |
| `iota` | sizes; `shape` (one entry) | int64 0, 1, ... |
| `reshape`, `broadcast` | x, sizes; `shape` | x in exactly that shape; 0 means 0 |
| `unsqueeze`, `squeeze` | x; `axes` | |
| `transpose` | x; `perm` | |
| `concat` | xs; `axis` | |
| `cast` | x | x in the result's dtype |
| `add`, `sub`, `mul`, `min`, `max`, `mod`, `less` | a, b | NumPy's broadcasting; `mod` has b's sign |
| `equal`, `less_equal`, `greater`, `greater_equal`, `and`, `or` | a, b | bool, with NumPy's broadcasting |
| `neg`, `relu`, `not` | x | |
| `reduce_sum`, `reduce_max` | x; `axes` (never empty), `keepdims` | x's dtype |
| `gather` | data, indices; `axis` | as ONNX's Gather |
| `gather_elements` | data, indices; `axis` | as ONNX's; the other axes are equal |
| `gather_nd` | data, indices | as ONNX's, without batch dims; the last index axis is static |
| `where` | condition, x, y | x and y broadcast together, and the condition only to them |
| `shape` | x; `start`, `end` | `x.shape[start:end]` as an int64 vector |
| `range` | start, limit, delta | as ONNX's Range |
| `reshape_by` | x, shape; `allowzero` | as ONNX's Reshape |
| `expand` | x, shape | as ONNX's Expand |
| `slice` | x, starts, ends, axes?, steps?; `ranges` | as ONNX's; `ranges` is what each axis keeps |
| `pad` | x, pads, value?; `mode`, `widths` | as ONNX's Pad; `widths` has a pair for each axis |
| `top_k` | x, k; `axis`, `largest`, `output` | the sorted `values` or their `indices`, as ONNX's TopK |
| `quantize`, `dequantize` | x, scale, zero point?; `axis`, `block_size` | as ONNX's; None is no axis |

In a `shape` attribute, each None stands for the next size among the args. Axes are never negative.
A target whose shapes can't depend on values takes the result's shape of `range` and the ops below it
from the node, and `ranges` and `widths` in place of the args, whose values they are in this case.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from conformance.core.tensor import Array, Shape

SIZE = "size"  # the dtype of a size


@dataclass(frozen=True)
class Symbol:
    """A dimension that is unknown at compile time, and its size in this case."""

    name: str
    size: int


Dim = int | Symbol


def size_of(dim: Dim) -> int:
    return dim.size if isinstance(dim, Symbol) else dim


@dataclass(frozen=True)
class Value:
    name: str  # made by us, so it is an identifier in any language
    dtype: str
    shape: tuple[Dim, ...]

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def sizes(self) -> Shape:
        return tuple(size_of(dim) for dim in self.shape)


@dataclass(frozen=True)
class Node:
    op: str
    args: tuple[Value, ...]
    attrs: dict[str, Any]
    result: Value

    @property
    def native(self) -> bool:
        return "." in self.op


@dataclass(frozen=True, eq=False)
class Graph:
    inputs: tuple[Value, ...]  # fed at run time, in this order
    constants: dict[Value, Array]
    nodes: tuple[Node, ...]  # never empty; the last one gives the result, unless `returned` is set
    # For targets that must prove shapes while tracing: each input symbol that the program forces to
    # equal another symbol or a number, and the least size that the program needs of the others.
    equals: dict[Symbol, Dim] = field(default_factory=dict)
    minimums: dict[Symbol, int] = field(default_factory=dict)
    unknown_ranks: frozenset[str] = frozenset()  # the names of the inputs that are declared without a shape
    returned: tuple[Value, ...] = ()  # if there are several outputs: the result, then other nodes' results

    @property
    def result(self) -> Value:
        return self.outputs[0]

    @property
    def outputs(self) -> tuple[Value, ...]:
        return self.returned or (self.nodes[-1].result,)

    def up_to(self, last: Node) -> "Graph":
        """Returns the graph whose result is that node's, without what it doesn't need."""
        return self.returning([last.result])

    def returning(self, outputs: Sequence[Value]) -> "Graph":
        """Returns the graph with these outputs, without what they don't need. A node must give the first.

        A further output is left out if it is repeated, or if no node gives it.
        """
        computed = {node.result.name for node in self.nodes}
        returned = tuple(value for value in dict.fromkeys(outputs) if value.name in computed)
        needed = {value.name for value in returned}
        nodes: list[Node] = []
        for node in reversed(self.nodes):
            if node.result.name in needed:
                needed.update(arg.name for arg in node.args)
                nodes.insert(0, node)
        return replace(
            self,
            inputs=tuple(value for value in self.inputs if value.name in needed),
            constants={value: array for value, array in self.constants.items() if value.name in needed},
            nodes=tuple(nodes),
            returned=returned if len(returned) > 1 else (),
        )
