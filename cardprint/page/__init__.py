"""Documents and diagrams as plain data."""
