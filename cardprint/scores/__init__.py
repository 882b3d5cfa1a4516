"""Reading score files. A sheet holds tables, a table can be laid out as several grids, and each grid can be
read in several shapes. The game's arithmetic chooses among the readings."""
