"""The values of a case's inputs: written out, or generated from a pattern."""
