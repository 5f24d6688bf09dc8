"""Evidence for the staff that players help one another in rated matches."""
