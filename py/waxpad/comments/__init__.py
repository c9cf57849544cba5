"""Carries comments from Wax to WAT and back, which the compiled module does not hold."""
