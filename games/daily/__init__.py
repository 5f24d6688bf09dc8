"""The daily deals: six boards a day, on which everyone holds the same cards."""
