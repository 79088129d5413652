"""The interface that a search runs behind, its pure-Python side, and the choice of side."""
