"""The second painter: a frame as a Matplotlib figure, for files and saved notebooks."""
