"""JAX functions: tracing them, and running them on a feed."""
