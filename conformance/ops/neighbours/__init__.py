"""Ops that stand beside a gather in `steps`. They are context, never the op under test.

So a malformed one is a spec error (Unmodelled), and wherever runtimes may rightly differ (overflow,
inexact sums, NaN) the answer is undefined.

A new one is a subclass of `base.Neighbour` with a `name`. The registry finds it in this folder.
"""
