"""The type checker. It decides everything once, so that lowering looks nothing up."""
