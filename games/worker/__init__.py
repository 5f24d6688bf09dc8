"""Everything that happens when nobody asks: deadlines, bots, pairing and mail."""
