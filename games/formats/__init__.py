"""Who meets whom in a tournament, and who leads: pure functions of entrants and results."""

from games.formats.field import Field, Outcome, Standing, Table
from games.formats.format import Format
from games.formats.knockout import Knockout
from games.formats.league import League
from games.formats.swiss import Swiss

__all__ = ["FORMATS", "Field", "Format", "Outcome", "Standing", "Table"]

FORMATS: dict[str, Format] = {each.name: each for each in (Swiss(), Knockout(), League())}
