"""Montana's pencil puzzles: endings in which one move wins and the others get stuck."""
