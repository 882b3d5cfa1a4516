"""Pencil puzzles: the last few cards of a pyramid, with the rest of the deck in view."""
