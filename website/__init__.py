"""Builds the course, or any notebooks, as a static website."""
