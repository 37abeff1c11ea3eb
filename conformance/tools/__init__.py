"""Fuzzing, mutation scores, export and bisection."""
