"""Limits on a module's contents, which keep a small file from asking for unbounded work."""

# These two are the browsers' own, from the WebAssembly JavaScript interface.
MAX_LOCALS = 50_000
MAX_ARITY = 1_000

MAX_LOCALS_IN_MODULE = 5_000_000
MAX_STACK_HEIGHT = 1_000_000
