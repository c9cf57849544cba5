"""Recovers Wax's structured forms from the blocks and branches that they stand for."""

from waxpad.decompile.recover.dispatch import settle
from waxpad.decompile.recover.shapes import recover

__all__ = ["recover", "settle"]
