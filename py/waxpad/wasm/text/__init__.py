"""The WebAssembly text format (WAT): reading, printing and formatting."""
