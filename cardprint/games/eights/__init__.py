"""Crazy Eights, in the club's two versions."""
