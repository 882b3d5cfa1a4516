"""A club night: its seating, who comes and goes, its scores, and the standings."""
