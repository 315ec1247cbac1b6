"""Input checks and robust solvers, out of the way of the mathematics that a student reads."""
