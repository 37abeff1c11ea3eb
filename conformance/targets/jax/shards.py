"""`jax:shards=N`: a function whose data and result are cut over several host devices."""

from conformance.core.graph import Graph, Node, Value
from conformance.ops.registry import OPS
from conformance.targets.jax.translation import JaxFunction
from conformance.targets.source import Block, call, lines, literal

# A constraint, unlike jit's `in_shardings`, also takes an axis that the devices don't divide.
_SHARD = '''\
def shard(array):
    """Cuts the first axis over all devices."""
    mesh = jax.sharding.Mesh(np.array(jax.devices()), ("shards",))
    spec = jax.sharding.PartitionSpec("shards") if array.ndim else jax.sharding.PartitionSpec()
    return jax.lax.with_sharding_constraint(array, jax.sharding.NamedSharding(mesh, spec))'''

LIBRARY = {"os": "import os", "shard": _SHARD}


def host_devices(count: int) -> str:
    """Returns the statement that gives XLA this many CPU devices, unless it has started already."""
    flag = literal(f" --xla_force_host_platform_device_count={count}")
    return f'os.environ["XLA_FLAGS"] = os.environ.get("XLA_FLAGS", "") + {flag}'


class ShardedFunction(JaxFunction):
    """Shards the result and each input of data. XLA decides about indices and constants. Sizes are static."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph, symbolic=False)

    def definition(self) -> Block:
        data, inputs = _data_of(self.graph), self.graph.inputs
        result = call("unsharded", *(call("shard", value) if value in data else value for value in inputs))
        sharded = f"def {call('function', *inputs)}:\n    return {call('shard', result)}\n"
        return Block(None, lines(super().definition().code, "unsharded = function\n", sharded))


def _data_of(graph: Graph) -> set[Value]:
    """Returns the values that flow into the result, as opposed to steering it."""
    data = {graph.result}
    for node in reversed(graph.nodes):
        if node.result in data:
            data.update(_data_args(node))
    return data


def _data_args(node: Node) -> tuple[Value, ...]:
    if node.native:
        return tuple(node.args[position] for position in OPS[node.op].data_args(len(node.args)))
    if node.op in ("gather", "gather_elements", "gather_nd"):
        return node.args[:1]
    return node.args[1:] if node.op == "where" else node.args
