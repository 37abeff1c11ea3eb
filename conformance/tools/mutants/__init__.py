"""Mutation testing: which faulty implementations do some cases catch? No runtime is involved."""
