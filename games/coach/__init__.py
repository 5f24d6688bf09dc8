"""Help from the hard bot: a first lesson, hints in play, reviews afterwards, and progress."""
