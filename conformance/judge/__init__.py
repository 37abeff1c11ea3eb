"""Judging what a target did, and saying why."""
