"""Conformance tests for gather and select across ML runtimes."""
