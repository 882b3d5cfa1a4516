"""Reading score files: a sheet holds tables, a table is laid out as a grid, and a grid is read as games."""
