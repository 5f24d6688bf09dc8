"""A player across all their matches: profile, friends, guests, vacation, export and deletion."""
