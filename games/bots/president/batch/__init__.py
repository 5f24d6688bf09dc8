"""Plays many guessed hands out side by side, with NumPy. Only thinking processes import this."""

import os

# The arrays are small, so a thread for each core would only spin and hold memory.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
