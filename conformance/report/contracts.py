"""What a case's op promises for negative and out-of-range indices, in the words used for what targets do."""

from functools import cache

from conformance.ops.registry import FAMILY
from conformance.store.records import CaseRecord

_DECIDING_ATTRS = ("mode", "opset", "version")
_WORDS = {"wrap": "wrapped", "modulo": "wrapped", "clamp": "clamped", "fill": "filled", "refuse": "refused"}


def index_contract(case: CaseRecord) -> dict[str, str]:
    if case.op not in FAMILY or case.features.get("index_dtype") == "bool":
        return {}
    return _contract(case.op, tuple((key, case.attrs[key]) for key in _DECIDING_ATTRS if key in case.attrs))


@cache
def _contract(name: str, attrs: tuple[tuple[str, str | int], ...]) -> dict[str, str]:
    op = FAMILY[name]
    settings = op.Attrs.model_construct(None, **dict(attrs))
    policy = op.policy(settings)
    outside = _WORDS.get(policy.outside, policy.outside)
    if policy.outside == "fill" and op.fill("float32", settings) == 0:
        outside = "zero"
    negative = outside if policy.negative == "outside" else _WORDS.get(policy.negative, policy.negative)
    return {"negative_contract": negative, "out_of_range_contract": outside}
