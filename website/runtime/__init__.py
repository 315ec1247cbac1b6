"""The Python that runs in the visitor's browser, in place of a Jupyter kernel."""
