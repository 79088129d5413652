"""The `Board` that is kept between queries, and the coordinates of its cells."""
