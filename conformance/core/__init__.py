"""The nouns that every layer shares. No runtime, no I/O."""
