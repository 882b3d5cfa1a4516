"""Documents to bytes, as PDF or as HTML."""
