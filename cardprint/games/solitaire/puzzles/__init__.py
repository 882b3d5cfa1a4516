"""Solitaire's pencil puzzles: composed endgames, small enough to need no kernel."""
