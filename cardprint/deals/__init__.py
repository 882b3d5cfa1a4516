"""Choosing deals, and solving, checking, explaining and surveying them."""
