"""The commands of `mlreview` that write files. Each module adds its options, and runs them."""
