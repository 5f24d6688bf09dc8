"""Mail about matches: queued with the move, delivered by the worker."""
