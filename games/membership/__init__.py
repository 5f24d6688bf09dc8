"""What happens to a player across all their matches: vacation, suspension, deletion."""
