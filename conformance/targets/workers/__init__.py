"""Code that runs in worker processes, perhaps in another environment with nothing of ours installed.

It keeps to Python 3.10, and imports only the standard library, NumPy, its runtime and this package.
"""
