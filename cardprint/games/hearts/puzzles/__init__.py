"""Hearts endgames with proved answers."""
