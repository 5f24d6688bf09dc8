"""The WebSockets: one for a match, and one for all that waits for a player."""
