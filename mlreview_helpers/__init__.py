"""The mathematics, demos and exercises behind the mlreview lessons."""
