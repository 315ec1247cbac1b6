"""What the demos of several lessons share, and what is too long to stand inside one."""
