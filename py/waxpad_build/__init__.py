"""Builds, checks and packages Waxpad. Not part of the wheel."""
