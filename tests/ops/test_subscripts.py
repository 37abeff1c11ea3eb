"""`jax.numpy.index` against NumPy's own subscripts, and the text that it accepts."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from conformance.core.expectation import Answer, MustRefuse, Undefined
from conformance.judge.comparison import identical
from conformance.ops import oracle
from conformance.ops.base import Unmodelled
from conformance.ops.jax.index import IndexAttrs
from conformance.ops.lowering import graphs
from conformance.ops.lowering.interpreter import interpret
from tests.builders import array, program
from tests.ops.random_programs import data, seeded

OP = "jax.numpy.index"


def random_part(rng):
    """Returns a part as NumPy takes it, and its text. An index arg has none."""
    shape = [rng.choice([1, 2, 2, 2, 0]) for _ in range(rng.randrange(3))]
    bounds = [rng.choice([None, None, *range(-5, 6)]) for _ in range(2)] + [
        rng.choice([None, 1, 2, -1, -2, 0])
    ]
    mask = [rng.random() < 0.6 for _ in range(rng.choice([2, 3]))]
    arg = np.array([rng.randrange(-2, 2) for _ in range(int(np.prod(shape)))], "int32").reshape(shape)
    plain = [None, ..., True, False, rng.randrange(-2, 2), [1, -1], mask, [mask, mask]]
    return rng.choice(
        [(arg, None)] * 4
        + [(slice(*bounds), ":".join(map(str, bounds))), (slice(None), ":")] * 2
        + [(part, repr(part)) for part in plain]
    )


@seeded(1200)
@given(st.randoms(use_true_random=True))
def test_the_oracle_and_the_lowering_agree_with_numpy(rng):
    x = data([rng.choice([2, 3]) for _ in range(rng.randrange(6))], "int32")
    parts, names = [random_part(rng) for _ in range(rng.randrange(1, 6))], iter("ijklm")
    text = ", ".join(written or next(names) for _, written in parts)
    subject = program(OP, x, *(part for part, written in parts if not written), subscript=f"x[{text}]")
    found = oracle.expect(subject)
    try:
        expected = np.asarray(x[tuple(part for part, _ in parts)])
    except (IndexError, ValueError):
        assert isinstance(found, MustRefuse)
    else:
        assert isinstance(found, Answer)
        assert identical(found.values, expected)
        assert identical(interpret(graphs.lower(subject), graphs.feeds(subject)), expected)


@pytest.mark.parametrize(
    ("attrs", "expected"),
    [
        ({"mode": "clip"}, [12, 12, 10]),
        ({"mode": "fill", "fill_value": 7}, [12, 7, 7]),
        ({"mode": "clip", "wrap_negative_indices": False}, [10, 12, 10]),
        ({"mode": "drop", "fill_value": 7, "wrap_negative_indices": False}, [7, 7, 7]),
    ],
)
def test_a_mode_applies_to_arrays_lists_and_integers_alike(attrs, expected):
    def answer(subscript, *indices):
        subject = program(OP, array([10, 11, 12]), *indices, subscript=subscript, **attrs)
        return oracle.expect(subject).values.tolist()

    assert answer("x[i]", array([-1, 3, -4], "int8")) == answer("x[[-1, 3, -4]]") == expected
    assert [answer("x[-1]"), answer("x[3]"), answer("x[-4]")] == expected


@pytest.mark.parametrize(
    ("size", "attrs"),
    [(3, {}), (3, {"mode": "promise_in_bounds"}), (0, {"mode": "fill"}), (0, {"mode": "clip"})],
)
def test_what_jax_does_not_promise_is_undefined(size, attrs):
    assert isinstance(oracle.expect(program(OP, data([size], "int32"), subscript="x[3]", **attrs)), Undefined)


def test_a_subscript_has_one_spelling():
    typed = " table[i,0:None:2 , jnp.newaxis,Ellipsis,[ 1,-2 ],::,] "
    assert IndexAttrs(subscript=typed).subscript == "x[i, 0::2, None, ..., [1, -2], :]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("i, j", "expected a subscript"),
        ("x[i][j]", "expected a subscript"),
        ("x.at[i].get(mode='clip')", "give its keywords beside it"),
        ("x[" + "[" * 900 + "]" * 901, "expected a subscript"),
        ("x[j, i]", "in that order; got j, i"),
        ("x[print('run')]", "at column 3"),
        ("x[1.5]", "at column 3"),
        ("x[i:]", "an integer in a slice"),
        ("x[[[1], [2, 3]]]", "one length"),
        ("x[[]]", "empty list"),
        (f"x[{2**63}]", "64 bits"),
    ],
    ids=lambda text: text[:20],
)
def test_other_text_is_refused_with_the_reason(text, message):
    with pytest.raises(ValidationError, match=message):
        IndexAttrs(subscript=text)


@pytest.mark.parametrize(
    ("indices", "message"), [([], "names 1 of"), ([array([True, False], "bool")], "must know a mask")]
)
def test_indices_that_the_subscript_cannot_take_are_a_spec_error(indices, message):
    with pytest.raises(Unmodelled, match=message):
        oracle.expect(program(OP, array([1, 2]), *indices, subscript="x[i]"))
