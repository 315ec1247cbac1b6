"""The command `grade`: read hand-ins, mark them, and write marks and a class report."""
