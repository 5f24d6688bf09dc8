"""Clubs: their members, and what they keep to themselves."""
