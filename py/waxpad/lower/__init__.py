"""From checked steps to Wasm: instructions that hold symbols, then a numbered module."""
