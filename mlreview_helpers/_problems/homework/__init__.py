"""Homework: each student's own problems, and the file that they hand in."""
