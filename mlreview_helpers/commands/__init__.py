"""The commands of `mlreview` that write files."""
