"""Writes the recovered tree, and the rest of the module, as Wax's syntax tree."""
