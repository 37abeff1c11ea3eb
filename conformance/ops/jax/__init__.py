"""JAX's ops and StableHLO's, one in each file."""
