"""What the one-player games share."""
