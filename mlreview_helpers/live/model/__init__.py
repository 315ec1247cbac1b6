"""What a demo shows and how it behaves, as plain data. This needs only NumPy and contourpy."""
