"""What some cases reach and miss: combinations of features, and optimiser passes."""
