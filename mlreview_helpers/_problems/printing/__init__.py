"""Pages to print: as one HTML file that needs no network, or as LaTeX to edit."""
