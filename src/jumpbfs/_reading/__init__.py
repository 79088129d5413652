"""From what a user has, such as lists, text or a file, to an array of cells.

Text goes from `lines` through `header` to a `table`, which `doubts` may refuse.
"""
