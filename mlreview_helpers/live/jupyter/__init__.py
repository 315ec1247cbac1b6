"""A demo as a Jupyter widget."""
