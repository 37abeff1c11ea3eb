"""`$axis` and `$axis.key`: finding them, and putting a row's values in their place."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from conformance.specs import limits
from conformance.specs.yaml.nodes import MERGE, Node, merged
from conformance.specs.yaml.problems import Problems, unknown

ID = "id"  # the key that names a mapping in case ids; it is not part of the value

Row = dict[str, Node]


def references_in(node: Node, key: str = "") -> Iterator[tuple[Node, str]]:
    """Yields each reference, with the mapping key that it stands under."""
    if node.is_reference:
        yield node, key
    elif node.varies:
        pairs = node.value.items() if isinstance(node.value, dict) else ((key, item) for item in node.value)
        for child_key, child in pairs:
            yield from references_in(child, child_key)


def path_of(reference: Node) -> list[str]:
    """Returns a reference's axis, then its keys."""
    return str(reference.value)[1:].split(".")


def check_references(entry: Node, values: Mapping[str, list[Node]]) -> None:
    """Raises SpecError for each reference that means nothing in any row."""
    problems = Problems()
    for reference, _ in references_in(entry):
        axis, *keys = path_of(reference)
        if axis not in values:
            problems.add(reference.problem(unknown("axis", f"${axis}", (f"${name}" for name in values))))
            continue
        holders = values[axis]
        for key in keys:
            if any(holder.is_reference or MERGE in _keys(holder) for holder in holders):
                break
            known = dict.fromkeys(name for holder in holders for name in _keys(holder))
            if key not in known:
                problems.add(reference.problem(f"in ${axis}: {unknown('key', key, known)}"))
                break
            holders = [holder.value[key] for holder in holders if key in _keys(holder)]
    problems.raise_any()


def _keys(node: Node) -> dict[str, Node]:
    return node.value if isinstance(node.value, dict) else {}


class Substitution:
    """Fills in one entry's references. Equal parts of different rows come out as the same node."""

    def __init__(self, required: frozenset[str]) -> None:
        self._required = required
        self._shared: dict[tuple[object, ...], Node] = {}
        self._row: Row = {}
        self._resolved: dict[str, Node | None] = {}
        self._resolving: list[str] = []

    def fill(self, node: Node, row: Row) -> Node | None:
        """Returns the node with the row's values filled in, or None for a reference that the row lacks."""
        self._row, self._resolved, self._resolving = row, {}, []
        return self._filled(node, 0)

    def _filled(self, node: Node, depth: int) -> Node | None:
        if not node.varies:
            return node
        if depth > limits.NESTING:
            raise node.error(limits.TOO_DEEP)
        if isinstance(node.value, str):
            return self._look_up(node, depth)
        children = [self._filled(child, depth + 1) if child.varies else child for child in node.children()]
        key = (node, *children)
        if key not in self._shared:
            self._shared[key] = _rebuilt(node, children)
        return self._shared[key]

    def _look_up(self, reference: Node, depth: int) -> Node | None:
        axis, *keys = path_of(reference)
        if axis not in self._resolved:
            self._resolved[axis] = self._resolve(axis, reference, depth)
        value = self._resolved[axis]
        for key in keys:
            value = None if value is None else _keys(value).get(key)
        return value.derive(_without_id) if value and not keys and ID in _keys(value) else value

    def _resolve(self, axis: str, reference: Node, depth: int) -> Node | None:
        if axis in self._resolving:
            raise reference.error(f"${axis} is defined in terms of itself")
        if axis not in self._row:
            if axis in self._required:
                raise reference.error(f"an `include` entry adds a row that has no value for ${axis}")
            return None
        self._resolving.append(axis)
        value = self._filled(self._row[axis], depth + 1)
        self._resolving.pop()
        return value


def _rebuilt(node: Node, children: list[Node | None]) -> Node:
    if isinstance(node.value, list):
        for written, child in zip(node.value, children, strict=True):
            if child is None:
                raise written.error(f"some rows of the matrix have no value for {written.value}")
        return node.holding([child for child in children if child is not None])
    # A key whose value the row lacks is left out, so its default applies.
    mapping = {key: child for key, child in zip(node.value, children, strict=True) if child is not None}
    return node.holding(merged(mapping) if MERGE in mapping else mapping)


def _without_id(node: Node) -> Node:
    return replace(node, value={key: child for key, child in node.value.items() if key != ID}, _derived=None)
