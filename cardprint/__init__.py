"""A card club's printing."""

__version__ = "0.1.0"
