"""What the numeric instructions compute, as pure functions by mnemonic."""
