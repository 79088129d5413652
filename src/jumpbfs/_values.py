"""What a cell of a board or of a distance map can hold."""

EMPTY = 0
WALL = 1
PIECE = 2
START = 3
GOAL = 4
UNREACHABLE = -1

SYMBOLS = ".#oSG"  # indexed by value

Cell = tuple[int, ...]  # (row, col), or (layer, row, col); offsets and shapes are alike

# A board's contents, which are the kinds of cell that it has, are a union of these.
HAS_WALL = 1
HAS_PIECE = 2
HAS_BAD_VALUE = 4
