"""The YAML loader of specs, baselines and notes, and its error messages."""
