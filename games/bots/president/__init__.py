"""President's bots. Most load NumPy, so `games.bots` imports each only when it first plays."""
