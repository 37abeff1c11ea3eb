"""A model's gathers and selects among their neighbours, as programs with values."""
