"""From what a user has, such as lists, text or a file, to an array of cells."""
