"""What the commands do. The command line, pytest and the Python API are fronts on these."""
