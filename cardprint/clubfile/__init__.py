"""Reading and saving club.toml."""
