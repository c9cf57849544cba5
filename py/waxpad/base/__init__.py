"""What every layer shares. Knows nothing of Wax or Wasm."""
