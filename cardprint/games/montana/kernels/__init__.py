"""The compiled searches and model players, which know cards as numbers."""
