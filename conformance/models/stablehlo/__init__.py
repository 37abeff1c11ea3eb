"""StableHLO modules: reading them, and running them on a feed."""
