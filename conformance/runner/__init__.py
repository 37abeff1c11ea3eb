"""Worker processes, and putting cases to them."""
