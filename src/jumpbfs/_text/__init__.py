"""Reading text: bytes (`source`) to values (`lines`, `numbers`) to cases or to a board."""
