"""Who meets whom in a tournament, and who leads: pure functions of entrants and results."""

from games.tournaments.formats.field import Field, Outcome, Seats, Standing, Table
from games.tournaments.formats.format import Format, Outlook
from games.tournaments.formats.knockout import Knockout
from games.tournaments.formats.league import League
from games.tournaments.formats.swiss import Swiss

__all__ = ["FORMATS", "Field", "Format", "Outcome", "Outlook", "Seats", "Standing", "Table"]

FORMATS: dict[str, Format] = {each.name: each for each in (Swiss(), Knockout(), League())}
