"""One requirement on a case's features, and how to say it."""

from dataclasses import dataclass

from conformance.core.result import Route
from conformance.ops.registry import FAMILY
from conformance.store.records import CaseRecord

BESIDE = "beside "  # followed by another op of the program, as a key
SEVERAL_STEPS = "several_steps"
NUMERIC_CONDITION = "numeric_condition"
EMPTY_CONSTANT = "empty_constant"

# The values of a plain case, where "no" isn't the only one. Any other value is a likely trigger.
ORDINARY = {
    "empty": ("no",),
    "index_values": ("in range",),
    "size": ("small",),
    "shapes": ("static",),
    "constants": ("none",),
    "data_values": ("ordinary",),
    "dtype": ("float32",),
    "index_dtype": ("int32", "int64", "bool"),
}
# Every value of these is as plain as any other.
SETTINGS = ("mode", "opset", "version")
NEUTRAL = ("op", "route", "index_rank", *SETTINGS)

WHERES = ("onnx.Where", "openvino.Select", "jax.numpy.where")
_FAMILY = {name.rpartition(".")[2] for name in FAMILY}
_PHRASES = {
    "shapes": "{} shapes",
    "size": "{} tensors",
    "constants": "constant {}",
    "empty": "empty {}",
    "index_values": "indices {}",
    "data_values": "{} values",
    "dtype": "{} data",
    "index_dtype": "{} indices",
    "index_rank": "indices of rank {}",
    "op": "{}",
    "route": "{} route",
}
_WORDS = {
    (SEVERAL_STEPS, "yes"): "other ops around it",
    ("constants", "none"): "run-time inputs",
    ("constants", "all"): "all inputs constant",
    ("empty", "no"): "no empty tensor",
    ("index_values", "negative"): "negative indices",
    ("scalar_result", "yes"): "scalar result",
    ("windows", "yes"): "windows wider than 1",
    ("permuted_map", "yes"): "permuted start_index_map",
    ("batching", "yes"): "batch dimensions",
    ("offsets_first", "yes"): "offset dimensions before batch ones",
    ("unindexed_collapsed", "yes"): "collapsed axis that isn't indexed",
    ("unequal_axes", "yes"): "data and indices differ on other axes",
    ("broadcast", "yes"): "broadcasting",
    ("narrow_index", "yes"): "axis too long for the index dtype",
}


def traits(case: CaseRecord, route: Route) -> dict[str, str]:
    """The case's features, with each neighbouring op apart, since a fault seldom needs them all."""
    found = case.features | {"op": case.op, "route": route.value}
    if (context := found.pop("context", "alone")) != "alone":
        ops = ("another gather or select" if op in _FAMILY else op for op in context.split("+"))
        found |= {BESIDE + op: "yes" for op in ops} | {SEVERAL_STEPS: "yes"}
    if any(item["constant"] and 0 in item["shape"] for item in case.inputs.values()):
        found[EMPTY_CONSTANT] = "yes"
    if case.op in WHERES:  # a condition has no range to leave
        found.pop("index_values", None)
        found[NUMERIC_CONDITION] = "no" if found.get("index_dtype", "bool") == "bool" else "yes"
    return found


def ordinary_values(key: str) -> tuple[str, ...]:
    return () if key in NEUTRAL else ORDINARY.get(key, ("no",))


def is_unusual(key: str, value: str) -> bool:
    return key not in NEUTRAL and value not in ordinary_values(key)


@dataclass(frozen=True)
class Clause:
    key: str
    values: tuple[str, ...]
    others: tuple[str, ...] = ()  # the values that it rules out

    @property
    def is_trigger(self) -> bool:
        return all(is_unusual(self.key, value) for value in self.values)

    @property
    def is_one_setting(self) -> bool:
        return self.key in SETTINGS and len(self.values) == 1

    def __str__(self) -> str:
        if len(self.values) > max(2, 2 * len(self.others)):
            return f"except {_phrase(self.key, self.others)}"
        return _phrase(self.key, self.values)


def _phrase(key: str, values: tuple[str, ...]) -> str:
    if key.startswith(BESIDE):
        return f"{'with' if values == ('yes',) else 'without'} {key.removeprefix(BESIDE)}"
    if values in (("yes",), ("no",)) and key not in ORDINARY:
        return "no " * (values == ("no",)) + _WORDS.get((key, "yes"), key.replace("_", " "))
    phrases = [_WORDS[key, value] for value in values if (key, value) in _WORDS]
    if rest := [value for value in values if (key, value) not in _WORDS]:
        phrases.append(_PHRASES.get(key, key.replace("_", " ") + " {}").format(" or ".join(rest)))
    return " or ".join(phrases)
