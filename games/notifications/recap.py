"""What was played since a player's last move, as far as a spectator could see it."""

from itertools import takewhile

from django.utils.translation import gettext

from games.matches.models import Seat
from games.rules.events import Event
from games.rules.phrase import Phrase
from games.site import cards

MOST_EVENTS = 12  # enough to reach the play to beat at the largest table


def since_last_move(reader: Seat) -> list[str]:
    """In sentences, oldest first."""
    match, game = reader.match, reader.match.rules

    def is_since(event: Event) -> bool:
        return not (event["type"] in game.moves and event["seat"] == reader.number)

    latest = match.events.order_by("-seq").values_list("data", flat=True)[:MOST_EVENTS]
    public = [each for each in takewhile(is_since, latest) if game.seen_by(each, None) == each]
    names = [seat.local_name for seat in match.seats.select_related("user").order_by("number")]
    return [_sentence(game.narrate(event, names)) for event in reversed(public)]


def _sentence(phrase: Phrase) -> str:
    """The rules speak of cards by their codes."""
    for key in ("card", "cards"):
        if codes := phrase.values.get(key):
            phrase.values[key] = ", ".join(map(cards.name_of, str(codes).split()))
    return f"{phrase.render(gettext)}."
