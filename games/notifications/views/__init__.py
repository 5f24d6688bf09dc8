"""The inbox, and the settings for being told."""
