"""What the compiled searches share."""
