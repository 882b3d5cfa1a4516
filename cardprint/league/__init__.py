"""The ranking of a night or a league, and the files that it is read from."""
