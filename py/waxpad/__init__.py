"""Waxpad: a toolchain for Wax, the Rust-like syntax for WebAssembly."""
