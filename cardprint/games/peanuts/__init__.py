"""Peanuts: Solitaire played by everyone at once, as a series of timed moves."""
