"""What cards look like, as shapes and lettering that any renderer can draw."""
