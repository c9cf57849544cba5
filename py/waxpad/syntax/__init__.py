"""Wax as text and as a tree. Knows nothing of types or of Wasm."""
