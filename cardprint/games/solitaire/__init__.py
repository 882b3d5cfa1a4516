"""Solitaire, also known as Klondike."""
