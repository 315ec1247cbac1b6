"""The user's table as features and a target, with an account of how it was read.

`csv_file` or `arrays` makes a `Sheet` of named columns, and `building` makes a `Table` from that.
Rows are counted from 1 and columns are lettered, as a spreadsheet shows them. The messages serve
both `datasets.read_csv` and the demos.
"""
