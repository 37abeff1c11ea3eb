"""The graphs that a spec's `context` builds around a gather or select."""
