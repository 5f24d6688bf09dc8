"""Positions in which one move goes out first by force: the public ones, and a player's own."""
