"""Exact counts of the instructions that a run takes, in an engine or on the interpreter."""
