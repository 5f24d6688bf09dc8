"""Help from the hard bot: hints in play, and reviews afterwards."""
