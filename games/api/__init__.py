"""The HTTP API: each route parses, authorises, calls and formats."""
