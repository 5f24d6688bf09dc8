"""Help from the hard bot: who may have a hint or a review, and what a review says."""
