"""The steps that only Pyodide's own Python can do. node/run_python.mjs runs them."""
