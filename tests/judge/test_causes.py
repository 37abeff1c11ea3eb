"""A cause is read back from its spelling as the value that was stored."""

import pytest

from conformance.core.cause import Cause, CauseGroup, CauseKind, StrayMemory
from conformance.core.result import Verdict, parse_cause


@pytest.mark.parametrize("kind", CauseKind)
def test_no_spelling_is_read_as_another_kind(kind):
    cause = Cause(kind, "some thing" if "{}" in kind.spelling else "")
    assert Cause.parse(str(cause), [kind.group]) == cause


def test_several_alterations_or_missing_ops_come_apart():
    rounded, flushed = Cause(CauseKind.ROUNDED, "float16"), Cause(CauseKind.SUBNORMAL_FLUSHED)
    both = parse_cause("rounded through float16 and subnormal flushed", Verdict.EPSILON)
    assert both.parts == [rounded, flushed]
    missing = parse_cause("no support for gather, iota", Verdict.UNSUPPORTED)
    assert list(map(str, missing.parts)) == ["no support for gather", "no support for iota"]


@pytest.mark.parametrize(
    "text", ["unexplained", "SIGSEGV", "subnormal flushed and infinity clamped", "{0} {}"]
)
def test_a_runtimes_message_never_passes_for_a_cause_of_ours(text):
    cause = parse_cause(text, Verdict.ERROR)
    assert (cause, str(cause), cause.stray_memory) == (Cause(CauseKind.MESSAGE, text), text, StrayMemory.NO)


def test_a_cause_that_a_user_reworded_is_kept():
    cause = parse_cause("see our ticket and the thread", Verdict.DIVERGED)
    assert (cause.kind.group, str(cause)) == (CauseGroup.OTHER, "see our ticket and the thread")
