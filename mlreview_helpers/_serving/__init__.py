"""What the servers need: the lessons' files, and the pictures in saved notebooks."""
