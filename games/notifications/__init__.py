"""Telling players things: one notice each, written with its cause and then delivered."""
