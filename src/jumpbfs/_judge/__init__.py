"""The two judge formats, `checkers` and `knight`. Only `read_boards` imports NumPy."""
