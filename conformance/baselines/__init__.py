"""Files of known failures, and the gate that holds results to them."""
