"""Ratings, ladders and seasons."""
