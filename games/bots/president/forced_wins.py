"""Proves, by the real rules, that a seat can go out before everyone who still holds cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.bots.president.sight import distinct, unseen_cards
from games.rules.events import Cards, Event, Json, Move
from games.rules.president import trick
from games.rules.president.cards import low_to_high, order_in, without
from games.rules.president.position import President
from games.rules.seating import with_seat


class TooLongError(Exception):
    """The search ran through the positions that it was allowed."""


class Search:
    """With a `pool` of unseen cards, any rival may turn out to hold any of them.

    With none, every seat has just the cards that the position gives it.
    """

    def __init__(self, seat: int, most_positions: int) -> None:
        self._seat, self._left = seat, most_positions
        self._known: dict[tuple[object, ...], bool] = {}

    def winning_moves(self, position: President, pool: Cards | None = None) -> list[Move]:
        """Lists the moves of the seat to play after which the searcher wins by force."""
        return [m for m in self._moves(position, pool) if self.wins_after(position, m, pool)]

    def wins_after(self, position: President, move: Move, pool: Cards | None = None) -> bool:
        [mover], cards = position.to_act, tuple(move.get("cards", ()))
        if len(cards) == len(held := position.cards[mover]):
            return mover == self._seat
        if pool is not None and mover != self._seat:
            pool, held = without(pool, cards), cards + held[len(cards) :]
            position = replace(position, cards=with_seat(position.cards, mover, held))
        return self._wins(position.apply(move | {"seat": mover})[0], pool)

    def _wins(self, position: President, pool: Cards | None) -> bool:
        key = self._key(position, pool)
        if key not in self._known:
            self._left -= 1
            if self._left < 0:
                raise TooLongError
            outcomes = (self.wins_after(position, m, pool) for m in self._moves(position, pool))
            self._known[key] = (any if position.turn == self._seat else all)(outcomes)
        return self._known[key]

    def _moves(self, position: President, pool: Cards | None) -> Iterator[Move]:
        [mover], order = position.to_act, position.order
        held = position.cards[mover]
        sets = trick.plays(
            held if pool is None or mover == self._seat else pool, position.top, order
        )
        plays = ({"type": "play", "cards": list(each)} for each in sets if len(each) <= len(held))
        yield from sorted(distinct(plays, order), key=lambda move: -len(move["cards"]))
        if position.trick:
            yield {"type": "pass"}

    def _key(self, position: President, pool: Cards | None) -> tuple[object, ...]:
        level, options = position.order.level.__getitem__, position.options
        hands = position.cards if pool is None else (position.cards[self._seat], pool)
        sizes, turns = tuple(map(len, position.cards)), position.trick
        last = trick.round_of(turns, sizes, options) if turns else None
        return (
            *(tuple(map(level, each)) for each in (*hands, position.top)),
            last and (last.player, *last.waiting),
            frozenset(trick.locked_out(turns, options)),
            (sizes, position.turn, position.reversed),
        )


def forced_wins(view: Json, history: Sequence[Event], most_positions: int) -> list[Move] | None:
    """Lists the moves that win however the others play, and wherever the unseen cards lie.

    It gives None if the search would be too long.
    """
    pool = low_to_high(unseen_cards(view, history).elements(), order_in(view))
    try:
        return Search(view["seat"], most_positions).winning_moves(position_in(view, pool), pool)
    except TooLongError:
        return None


def position_in(view: Json, pool: Cards) -> President:
    """Gives the position of a view after the exchange. The rivals' cards only hold their places."""
    cards = tuple(pool[:count] for count in view["counts"])
    return President(
        options=view["options"],
        cards=with_seat(cards, view["seat"], tuple(view["hand"])),
        scores=tuple(view["scores"]),
        hand_number=view["hand_number"],
        finished=tuple(view["finished"]),
        trick=tuple(trick.Turn(t["seat"], tuple(t.get("cards", ()))) for t in view["table"]),
        turn=view["seat"],
        reversed=view.get("reversed", False),
    )
