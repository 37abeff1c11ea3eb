"""Graphs of portable ops: building, checking and interpreting them."""
