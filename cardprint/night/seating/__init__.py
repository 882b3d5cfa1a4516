"""Who sits where on a club night, and how fair that is. docs/seating.md has the promises and the method."""
