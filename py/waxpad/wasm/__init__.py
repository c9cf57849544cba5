"""WebAssembly itself: its AST, formats and validation. Knows nothing of Wax."""
