"""Records and templates to documents."""
