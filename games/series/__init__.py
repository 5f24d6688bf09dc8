"""A match and its rematches: who plays next, the score, seats that change hands, and hooks."""
