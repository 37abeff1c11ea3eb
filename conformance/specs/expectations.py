"""Holds an entry's `expect`, or the lack of one, against the oracle."""

from dataclasses import dataclass

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import Answer, Expectation, MustRefuse, Undefined
from conformance.core.tensor import Array, Tensor, format_index
from conformance.ops import registry
from conformance.specs import limits
from conformance.specs.forms import ExpectForm
from conformance.specs.values.literals import literal_array
from conformance.specs.yaml.nodes import Node
from conformance.specs.yaml.problems import SpecError, unknown
from conformance.specs.yaml.validation import choice, validated


@dataclass(frozen=True, eq=False)
class Pin:
    """What the author says the oracle will find."""

    kind: type[Expectation]
    node: Node
    form: ExpectForm


def read_expect(node: Node) -> Pin:
    if not isinstance(node.value, dict):
        if not isinstance(node.value, str):
            raise node.mismatch("`reject`, `undefined` or a mapping such as {values: [1, 2]}")
        word = choice(node, "expectation", ("reject", "undefined"))
        return Pin(MustRefuse if word == "reject" else Undefined, node, ExpectForm.model_validate({}))
    form = validated(node, ExpectForm)
    answers = any(part is not None for part in (form.values, form.shape, form.dtype))
    if answers == (form.reject is not None):
        raise node.error("expected either `reject`, or any of `values`, `shape` and `dtype`")
    return Pin(Answer if answers else MustRefuse, node, form)


def unexpected_refusal(found: MustRefuse, step: Node) -> SpecError:
    advice = "correct it, or say `expect: reject` if that is the point"
    place = step.at("op")
    return place.error(
        f"{found.op} must refuse this program: {_reasons(found)}; {advice}", _rule_names(found)
    )


def check_pin(pin: Pin, found: Expectation) -> None:
    if not isinstance(found, pin.kind):
        raise pin.node.error(_disagreement(found), "" if isinstance(found, Answer) else _rule_names(found))
    if isinstance(found, Answer):
        _check_answer(pin, found.values)
    elif pin.form.reject is not None:
        _check_rule(pin.node.at("reject"), pin.form.reject, found)


def check_unevaluated(pin: Pin, result: Tensor) -> None:
    """For a valid program that is too large to run while loading."""
    if pin.kind is MustRefuse:
        raise pin.node.error("the program is valid")
    if pin.kind is Undefined or pin.form.values is not None:
        limit = f"{limits.ELEMENTS_EVALUATED:,}"
        raise pin.node.error(f"past the limit of {limit} elements, only `shape` and `dtype` can be pinned")
    _check_type(pin, result)


def _disagreement(found: Expectation) -> str:
    if isinstance(found, Answer):
        return "the program is valid, and the oracle gives an answer"
    if isinstance(found, Undefined):
        return f"{found.op} leaves the result undefined: {_reasons(found)}"
    return f"{found.op} must refuse this program: {_reasons(found)}"


def _reasons(found: MustRefuse | Undefined) -> str:
    return "; ".join(map(str, found.breaches))


def _rule_names(found: MustRefuse | Undefined) -> str:
    return ",".join(dict.fromkeys(breach.rule.name for breach in found.breaches))


def _check_rule(node: Node, rule: str, found: MustRefuse | Undefined) -> None:
    broken = _rule_names(found)
    if broken.casefold() == rule.casefold():
        return
    known = [*broken.split(","), *(known.name for known in registry.OPS[found.op].rules)]
    if rule.casefold() not in map(str.casefold, known):
        raise node.error(unknown(f"rule of {found.op}", rule, dict.fromkeys(known)), "rule")
    raise node.error(f"expected just {rule} to be broken, but the program breaks {_reasons(found)}", broken)


def _check_type(pin: Pin, answer: Tensor) -> None:
    if pin.form.dtype not in (None, answer.dtype):
        raise pin.node.at("dtype").error(
            f"the oracle's answer is {answer.dtype}, not {pin.form.dtype}", "dtype"
        )
    if pin.form.shape is not None:
        _check_shape(pin.node.at("shape"), tuple(pin.form.shape), answer)


def _check_answer(pin: Pin, answer: Array) -> None:
    _check_type(pin, Tensor.of(answer))
    values = pin.node.get("values")
    if values is None:
        return
    dtype = dtypes.name_of(answer.dtype)
    pinned = literal_array(values, dtype, None if pin.form.shape is None else answer.shape)
    _check_shape(values, pinned.shape, answer)
    differs = ~_same(pinned, answer)
    if differs.any():
        at = tuple(map(int, np.unravel_index(np.argmax(differs), answer.shape)))
        raise values.error(
            f"the oracle disagrees in {differs.sum()} of {answer.size} elements; "
            f"at {format_index(at)} it gives {answer[at]!s}, not {pinned[at]!s}",
            "values",
        )


def _check_shape(node: Node, shape: tuple[int, ...], answer: Array | Tensor) -> None:
    if shape != answer.shape:
        message = f"the oracle's answer has shape {format_index(answer.shape)}, not {format_index(shape)}"
        raise node.error(message, "shape")


def _same(a: Array, b: Array) -> Array:
    """Equal bits, except that any NaN equals any NaN."""
    if a.dtype.kind == "c":
        return np.asarray(_same(a.real, b.real) & _same(a.imag, b.imag))
    if dtypes.name_of(a.dtype) not in dtypes.FLOATS:
        return np.asarray(a == b)
    a, b = a.astype(np.float64), b.astype(np.float64)
    return np.asarray((a == b) & (np.signbit(a) == np.signbit(b)) | np.isnan(a) & np.isnan(b))
