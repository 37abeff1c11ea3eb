"""Seeded cases beyond the suite. docs/strength.md describes them."""
