"""Adds a leading axis to a static graph of portable ops, so that it does the work of many copies."""

from collections.abc import Mapping, Sequence

from conformance.core.graph import Graph, Node, Value
from conformance.ops.lowering import indices as index
from conformance.ops.lowering.builder import Builder


def add_batched(g: Builder, graph: Graph, args: Sequence[Value], count: int) -> Value:
    """Adds the graph to `g`, and returns its result for each of `count` rows.

    `args` stand for its inputs. Each has either its input's shape, or the rows in front of that.
    """
    values = dict(zip(graph.inputs, args, strict=True))
    values |= {value: g.constant(array) for value, array in graph.constants.items()}
    for node in graph.nodes:
        given = [values[arg] for arg in node.args]
        if all(new.rank == old.rank for new, old in zip(given, node.args, strict=True)):
            values[node.result] = g.node(node.op, given, node.result.dtype, node.result.shape, **node.attrs)
        else:
            values[node.result] = _batched(
                g, node, [_rows(g, arg, values, count) for arg in node.args], count
            )
    return _rows(g, graph.result, values, count)


def _rows(g: Builder, old: Value, values: Mapping[Value, Value], count: int) -> Value:
    """Returns the value with the leading axis, along which it repeats if it had none."""
    new = values[old]
    return new if new.rank > old.rank else index.repeat(g, g.unsqueeze(new, [0]), 0, [count])


def _batched(g: Builder, node: Node, args: Sequence[Value], count: int) -> Value:
    shape, attrs = (count, *node.result.shape), dict(node.attrs)
    if node.op == "reshape":
        return g.reshape(args[0], shape)
    if node.op == "gather_nd":
        return _gather_nd(g, *args)
    if node.op == "gather":
        return _gather(g, args[0], args[1], attrs["axis"] + 1)
    if "axis" in attrs:
        attrs["axis"] += 1
    elif "axes" in attrs:
        attrs["axes"] = tuple(axis + 1 for axis in attrs["axes"])
    elif "perm" in attrs:
        attrs["perm"] = (0, *(axis + 1 for axis in attrs["perm"]))
    else:  # it broadcasts its args, which must agree on where the rows are
        args = [g.unsqueeze(arg, range(1, 1 + len(shape) - arg.rank)) for arg in args]
        if node.op == "broadcast":
            return g.broadcast(args[0], shape)
    return g.node(node.op, args, node.result.dtype, shape, **attrs)


def _gather_nd(g: Builder, data: Value, vectors: Value) -> Value:
    batch_shape = vectors.shape[:-1]
    columns = [*index.batch_columns(g, batch_shape, [0]), vectors]
    return g.gather_nd(data, index.join_columns(g, columns, batch_shape))


def _gather(g: Builder, data: Value, indices: Value, axis: int) -> Value:
    table = g.transpose(data, [0, axis, *range(1, axis), *range(axis + 1, data.rank)])
    result = _gather_nd(g, table, g.unsqueeze(indices, [indices.rank]))
    picked, after = range(1, indices.rank), indices.rank + axis - 1
    return g.transpose(result, [0, *range(indices.rank, after), *picked, *range(after, result.rank)])
