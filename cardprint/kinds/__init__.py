"""What games of a kind share, written once."""
