"""Moves, and the rules that are made of them."""
