"""Reading a deal as someone typed it."""
