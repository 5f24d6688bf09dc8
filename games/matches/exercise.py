"""A table for one learner, as in a lesson or a puzzle. It has the real rules, and no stored log."""

from collections.abc import Iterable

from games.rules.events import Card, Event, Json
from games.rules.game import Game, Position
from games.rules.progress import Progress


class Exercise:
    def __init__(
        self, game: Game, seats: int, options: Json, *, seat: int, opening: Iterable[Event]
    ) -> None:
        self.game, self.seat, self.log = game, seat, list[Event]()
        self._progress = Progress(game.start(seats, options))
        for event in opening:
            self.apply(event)

    @property
    def position(self) -> Position:
        return self._progress.position

    @property
    def driving(self) -> list[Event]:
        return [event for event in self.log if self.position.is_driving(event["type"])]

    def apply(self, event: Event) -> None:
        self._progress, events = self._progress.after(event)
        self.log += events

    def seen(self) -> list[Event]:
        return [self.game.seen_by(event, self.seat) for event in self.log]

    def shown(self) -> Json:
        """Gives what the learner may see: their view, and the events up to it."""
        return {"view": self.position.view(self.seat), "events": self.seen()}

    def unseen(self) -> list[Card]:
        """Gives the cards that the others hold, in an order that does not show who has which."""
        hands = self.position.cards
        return sorted(card for seat, hand in enumerate(hands) if seat != self.seat for card in hand)
