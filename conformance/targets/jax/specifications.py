"""Where JAX and StableHLO specify their ops."""

_JAX = "https://docs.jax.dev/en/latest/_autosummary"


def specification(op: str) -> str | None:
    """Returns the address for a name such as `jax.numpy.take` or `stablehlo.gather`."""
    module, _, name = op.rpartition(".")
    if module == "stablehlo":
        return f"https://openxla.org/stablehlo/spec#{name}"
    if op == "jax.numpy.index":  # a subscript
        return f"{_JAX}/jax.numpy.ndarray.at.html"
    return f"{_JAX}/{op}.html" if module in ("jax.numpy", "jax.lax") else None
