"""One module per op: its rules, result type, reference semantics and lowering."""
