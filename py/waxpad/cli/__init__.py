"""The `waxpad` command: the only layer that touches files and the terminal."""
