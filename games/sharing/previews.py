"""What a chat app shows of a link. It keeps what it gets, so this is what a spectator sees.

A picture's address holds all that is drawn, signed. Asking for one therefore reads no match, and
an address that the site did not write costs one hash to refuse.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from django.core.signing import Signer
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext

from games.matches import results
from games.matches.models import Match, Status
from games.matches.table import Table
from games.rules.events import Event, Json
from games.rules.game import Game
from games.series.standings import Standing, score_line
from games.sharing.drawing import Picture
from games.site import cards, figures

PLAYS_SHOWN = 3
_SHOWPIECES = {
    "spanish": ["7c", "10b", "11e", "12c", "2o"],
    "french": ["10H", "JC", "QD", "KS", "AH"],
}
_SALT = "picture"


class Preview(NamedTuple):
    title: str
    description: str
    picture: str  # its path


def picture_at(token: str) -> Picture:
    """Raises `BadSignature` unless the site wrote this address."""
    return Picture(*Signer(salt=_SALT, sep=".").unsign_object(token))


def of_table(table: Table, score: str | None) -> Preview:
    match, names = table.match, [seat.local_name for seat in table.seats]
    game, free = gettext(match.rules.title), match.size - len(table.seats)
    words = {"game": game, "players": get_text_list(names, gettext("and"))}
    about = " · ".join(filter(None, [score, figures.clock_of(match)]))
    if match.ended_at:
        title = f"{game}: {results.headline(match, table.seats)}"
        if match.status == Status.FINISHED and not match.void:
            beaten = [match.size - (seat.place or 0) for seat in table.seats]
            return Preview(title, score or words["players"], _podium(match.rules, beaten))
    elif match.status == Status.OPEN and free and table.host is not None:
        title = gettext("%(name)s invites you to play %(game)s") % (
            words | {"name": names[table.host]}
        )
        seats = ngettext("%(count)d seat is free", "%(count)d seats are free", free)
        about = f"{seats % {'count': free}} · {about}"
    else:
        title = gettext("%(game)s: %(players)s") % words
    taken = [number < len(names) for number in range(match.size)]
    return Preview(title, about, _path(match.rules, hand=_showpieces(match.rules), seats=taken))


def of_series(current: Match, table: Sequence[Standing]) -> Preview:
    name = current.series and current.series.name
    title = name or gettext("Our series of %(game)s") % {"game": gettext(current.rules.title)}
    wins = [row.wins for row in table[: current.rules.seats[-1]]]
    return Preview(title, score_line(current, even_alone=True) or "", _podium(current.rules, wins))


def of_position(game: Game, title: str, description: str, latest: Sequence[Event]) -> Preview:
    """`latest` are the few events that lead to it."""
    with_cards = (event for event in latest if event.keys() & {"card", "cards"})
    plays = _plays_in([game.seen_by(event, None) for event in with_cards], game)[-PLAYS_SHOWN:]
    drawn = {"plays": plays} if plays else {"hand": _showpieces(game)}
    return Preview(title, description, _path(game, **drawn))


def of_question(game: Game, title: str, description: str, view: Json) -> Preview:
    """Shows the hand in a seat's `view`, and the play that it has to beat."""
    to_beat = _plays_in(view["table"], game)[-1:]
    return Preview(title, description, _path(game, hand=_symbols(view["hand"]), plays=to_beat))


def _plays_in(events: Sequence[Event], game: Game) -> list[list[str]]:
    moves = (each for each in events if each["type"] in game.moves)
    laid = (_symbols(each.get("cards") or [each.get("card")]) for each in moves)
    return list(filter(None, laid))


def _podium(game: Game, heights: Sequence[int]) -> str:
    *_, second, best = _showpieces(game)
    tops = [
        best if 0 < each == max(heights) else second if each else "card-back" for each in heights
    ]
    return _path(game, piles=sorted(zip(heights, tops, strict=True), reverse=True))


def _symbols(codes: Sequence[str | None]) -> list[str]:
    return [cards.face_of(code, None).symbol for code in codes if code and cards.is_drawn(code)]


@cache
def _face(game: Game) -> cards.Face:
    code = game.start(game.usual_seats).pack[0]
    return cards.face_of(code if cards.is_drawn(code) else "back-french", None)


def _showpieces(game: Game) -> list[str]:
    return _symbols(_SHOWPIECES[_face(game).deck])


def _path(game: Game, **drawn: Any) -> str:
    picture = Picture(_face(game).deck, _face(game).height, **drawn)
    token = Signer(salt=_SALT, sep=".").sign_object(picture, compress=True)
    return reverse("picture", args=[token])
