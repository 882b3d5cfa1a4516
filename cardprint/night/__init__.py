"""A club night: who sits where, and the workbook in which its scores are kept."""
