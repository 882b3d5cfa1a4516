"""Each job that the command line and the page offer, declared once."""
