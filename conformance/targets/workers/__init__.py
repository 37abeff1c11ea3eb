"""Code that runs in worker processes, perhaps in another environment with nothing of ours installed.

Like each runtime's `worker.py`, it keeps to Python 3.10, and imports only the standard library, NumPy, its
runtime and other worker-side code.
"""
