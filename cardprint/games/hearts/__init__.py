"""Hearts, and its endgame puzzles."""
