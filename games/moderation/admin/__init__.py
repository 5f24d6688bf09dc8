"""The staff's pages for players and reports."""

from games.moderation.admin import players, reports

__all__ = ["players", "reports"]
