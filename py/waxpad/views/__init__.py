"""What the page shows of a module, as plain data."""
