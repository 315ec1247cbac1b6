"""What the servers need: the lessons' files, a check of the token, and saved pictures."""
