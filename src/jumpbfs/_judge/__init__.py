"""The two judge formats, `checkers` and `knight`. Nothing here imports NumPy."""
