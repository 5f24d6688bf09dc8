"""What one process counts for Prometheus. No label may name a player or a match."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.025, 0.1, 0.5, 2.5, 10)

REQUESTS = Counter("tapete_requests", "HTTP requests answered", ["route", "status"])
REQUEST_SECONDS = Histogram("tapete_request_seconds", "Time to answer", ["route"], buckets=_SECONDS)
SOCKETS = Gauge("tapete_sockets", "Open WebSockets")
MOVE_SECONDS = Histogram(
    "tapete_socket_move_seconds", "From a socket's move to its commit", buckets=_SECONDS
)
REFUSALS = Counter("tapete_refusals", "Refusals, by the API and by sockets", ["code"])
BOT_THOUGHTS = Counter("tapete_bot_thoughts", "Choices of bots, full or hurried", ["effort"])
