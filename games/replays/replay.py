"""What the replay viewer shows: a stored match, or an uploaded record."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self, cast

from django.core.cache import caches
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from accounts.names import local_name
from games.bots import REVIEWERS
from games.matches import log, results, visibility
from games.matches.models import BOT_NAMES, Seat
from games.matches.record import proof_of
from games.matches.table import Table
from games.records.packing import Unpacked
from games.records.pieces import PIECE, Pieces
from games.records.writing import as_line
from games.replays import practice, uploads
from games.replays.models import Upload
from games.rules import game_named
from games.rules.events import Json
from games.rules.game import Game, Position
from games.site import cards


@dataclass(frozen=True, kw_only=True)
class Replay:
    game: Game
    start: Position
    players: list[Json]
    events: Pieces  # already cut down to what this viewer may see
    all_open: bool  # whether that is everything
    sealed: bool = False  # others have yet to play these deals
    seat: int | None = None  # the viewer's own
    reviewed: int | None = None  # that seat too, unless the staff have chosen another
    proof: Json | None = None
    match_id: str | None = None
    result: Json | None = None  # in words, once it is over
    likeness: uploads.Likeness | None = None

    @classmethod
    def of_match(cls, table: Table, viewer_id: int | None) -> Self:
        match, seat = table.match, table.seat_of(viewer_id)
        all_open = visibility.shows_all_cards(match)
        if not all_open and visibility.shares_a_device(table, viewer_id):
            seat = None
        proof = proof_of(table) if visibility.shows_secret(match) else None
        ended = match.ended_at is not None
        return cls(
            game=match.rules,
            start=match.rules.start(match.size, match.house_rules),
            players=[_player(each) for each in table.seats],
            events=log.in_pieces(match, log.ALL_OPEN if all_open else seat),
            all_open=all_open,
            sealed=visibility.is_sealed(match),
            seat=seat,
            reviewed=seat,
            proof=proof.to_json() if proof else None,
            match_id=match.pk,
            result=results.of_match(match, table.seats, table.position, seat) if ended else None,
        )

    @classmethod
    def of_upload(cls, upload: Upload, viewer_id: int | None = None) -> Self:
        unpacked = uploads.unpack(upload)
        record = unpacked.fields | {"players": upload.players, "events": unpacked.events}
        game = game_named(record["game"], record["rules"])
        start = game.start(len(record["players"]), record["options"])
        return cls(
            game=game,
            start=start,
            players=[{"name": name, "bot": None} for name in record["players"]],
            events=record["events"],
            all_open=True,
            proof=unpacked.fields.get("shuffle"),
            result=_result_of(unpacked, game, upload.players),
            likeness=uploads.likeness(record, viewer_id),
        )

    @property
    def names(self) -> list[str]:
        return [local_name(player["name"]) for player in self.players]

    @property
    def gives_record(self) -> bool:
        return self.all_open and not self.sealed

    @property
    def left_to_the_record(self) -> bool:
        """The script takes a long log from the record, which a browser keeps. The page changes."""
        return bool(self.match_id) and self.gives_record and len(self.events) > PIECE

    @property
    def likeness_in_words(self) -> str:
        return self.likeness.words.render(gettext) if self.likeness else ""

    @cached_property
    def play_on_until(self) -> list[int]:
        """Gives, by seat, the last position from which one can play on.

        It is empty if there is none.
        """
        if not self.gives_record or self.game.pure_chance:
            return []
        # It may replay the whole log, so it is done once for all visitors.
        key = f"play-on:{hash((str(self.start), *self.events.texts))}"
        work_out = partial(practice.last_positions, self.start, self.events)
        return cast(list[int], caches["local"].get_or_set(key, work_out, 3600))

    @property
    def may_play_on(self) -> bool:
        return any(last >= min(1, len(self.events)) for last in self.play_on_until)

    @property
    def may_review(self) -> bool:
        return self.all_open and self.reviewed is not None and self.game.name in REVIEWERS

    @property
    def sights(self) -> list[tuple[str, str]]:
        """Gives the ways in which this viewer may look at it, the usual one first."""
        seats = range(len(self.players)) if self.all_open else {self.seat} - {None}
        return [
            *([("open", gettext("All cards open"))] if self.all_open else []),
            *(
                (str(seat), gettext("As %(name)s saw it") % {"name": name})
                for seat, name in enumerate(self.names)
                if seat in seats
            ),
            ("spectator", gettext("As a spectator")),
        ]

    def title(self, seq: int | None) -> str:
        values = {"game": gettext(self.game.title), "players": ", ".join(self.names)}
        if seq:
            return gettext("A moment of %(game)s: %(players)s") % values
        return gettext("%(game)s: %(players)s") % values

    def describe(self, seq: int | None, sight: str | None = None) -> str:
        """Words the preview of a shared link: the position that it opens, or else the outcome."""
        if not self.all_open or (self.events and not seq and not self.result):
            return gettext("Step through this match as far as it has gone.")
        if not self.events:
            return gettext("No cards have been dealt in this record.")
        if self.result and self.result["void"] and seq in (None, 0, len(self.events)):
            return str(self.result["headline"])
        event = self.events[(seq or len(self.events)) - 1]
        if sight != "open" and (label := dict(self.sights).get(sight or "")):
            seat = None if sight == "spectator" else int(sight or 0)
            if self.game.seen_by(event, seat) != event:  # the link keeps these cards closed
                return label
        if event["type"] == "deal":
            return gettext("The cards are dealt")
        return cards.in_words(self.game.narrate(event, self.names))

    def for_the_script(self) -> SafeString:
        """Gives what `json_script` would, from events that are text already."""
        fields = {
            "id": self.match_id,
            "game": self.game.name,
            "options": self.start.options,
            "players": self.players,
            "seat": self.seat,
            "reviewed": self.reviewed,
            "result": self.result,
            "playOnUntil": self.play_on_until,
            "proof": self.proof,
            "pack": self.start.pack if self.proof else None,  # for the check of the deals
        }
        text = as_line(fields) if self.left_to_the_record else self.events.within(fields)
        return mark_safe(text.replace("<", "\\u003C"))


def _result_of(record: Unpacked, game: Game, names: list[str]) -> Json | None:
    if record.last.places is None:
        return None
    left_because = [record.left_because.get(seat, "") for seat in range(len(names))]
    return results.of_position(game, record.last, list(map(local_name, names)), left_because)


def _player(seat: Seat) -> Json:
    """Says who sat there, with nothing of how they are now: no clock, no vacation."""
    user = seat.user
    return {
        "name": seat.local_name,
        "bot": seat.bot or None,
        "face": seat.joined % len(BOT_NAMES) if seat.bot else None,
        "program": bool(user and user.is_bot),
        "profile": reverse("player", args=[user.username])
        if user and not user.deleted_at
        else None,
    }
