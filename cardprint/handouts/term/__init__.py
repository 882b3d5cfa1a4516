"""A term's handouts: what goes to each member, to each table and to the leader."""
