"""Matches in play: the commands that change one, its log, and who sees what of it."""
