from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from games.rules.errors import IllegalError, MalformedError, quoted
from games.rules.events import Card, Cards, Event, Json, Move
from games.rules.game import Position
from games.rules.phrase import gettext_noop
from games.rules.president import score
from games.rules.president.cards import (
    RANK,
    THREE_OF_GOLDS,
    Order,
    low_to_high,
    order_of,
    pack_of,
    without,
)
from games.rules.president.options import GIVE_BACK, HIGHEST_CUTS, PASSING, REVOLUTION, TOP_CARD
from games.rules.president.trick import (
    LARGEST_SET,
    Turn,
    check_play,
    choices,
    locked_out,
    plays,
    round_of,
)
from games.rules.seating import places_by, seats_after, with_seat

_HOW_TO_GIVE = {
    1: gettext_noop("the exchange comes first: give back one card"),
    2: gettext_noop("the exchange comes first: give back two cards"),
}


class Transfer(NamedTuple):
    kind: str  # "tribute" or "give"
    seat: int
    to: int
    cards: Cards

    def event(self) -> Event:
        return {"type": self.kind, "seat": self.seat, "to": self.to, "cards": list(self.cards)}


@dataclass(frozen=True, kw_only=True)
class President(Position):
    consequences = ("tribute", "skip", "revolution", "trick", "out", "score")

    scores: tuple[int, ...]
    hand_number: int = 0
    trick_number: int = 0  # counted through the whole match, so that it names one trick
    posts: tuple[int, ...] = ()  # the finishing order of the last complete hand
    finished: tuple[int, ...] = ()  # the finishing order of this hand so far
    exchange: tuple[Transfer, ...] = ()
    trick: tuple[Turn, ...] = ()
    turn: int | None = None  # who plays next, once the exchange is done; None when a deal is due
    reversed: bool = False  # by a revolution

    @classmethod
    def start(cls, seats: int, options: Json) -> Self:
        return cls(options=options, cards=((),) * seats, scores=(0,) * seats)

    @property
    def pack(self) -> Cards:
        return pack_of(self.options["pack"], self.options["packs"])

    @property
    def tally(self) -> Json:
        return {"scores": list(self.scores)}

    @property
    def stage(self) -> int:
        return self.hand_number or 1

    @property
    def under_way(self) -> bool:
        return bool(self.posts)

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.over or self.turn is None:
            return ()
        return tuple(sorted(self.unanswered_tributes)) or (self.turn,)

    @property
    def unanswered_tributes(self) -> dict[int, Transfer]:
        """Gives the tributes by the seat that still has to give cards back."""
        if self.trick:  # asked several times for each view, and nearly always in mid-trick
            return {}
        givers = [each.seat for each in self.exchange if each.kind == "give"]
        return {t.to: t for t in self.exchange if t.kind == "tribute" and t.to not in givers}

    @property
    def order(self) -> Order:
        return order_of(self.options, revolution=self.reversed)

    @property
    def top(self) -> Cards:
        return next((turn.cards for turn in reversed(self.trick) if turn.cards), ())

    def legal(self, seat: int) -> list[Move]:
        if seat not in self.to_act:
            return []
        if tribute := self.unanswered_tributes.get(seat):
            gifts = choices(self.cards[seat], len(tribute.cards))
            return [{"type": "give", "cards": list(g)} for g in gifts if self._may_give(seat, g)]
        sets = plays(self.cards[seat], self.top, self.order)
        moves: list[Move] = [{"type": "play", "cards": list(cards)} for cards in sets]
        return [*moves, {"type": "pass"}] if self.trick else moves

    def forced_move(self, seat: int) -> Move | None:
        forced = GIVE_BACK.of(self.options) == "worst" and seat in self.unanswered_tributes
        return self.legal(seat)[0] if forced else None

    def power(self, card: Card) -> str:
        return card if card == self.order.top_card else str(RANK[card])

    def _may_give(self, seat: int, cards: Cards) -> bool:
        if GIVE_BACK.of(self.options) == "any":
            return True
        level = self.order.level.__getitem__
        return sorted(map(level, cards)) == list(map(level, self.cards[seat][: len(cards)]))

    def _sight(self, seat: int | None) -> Json:
        return {
            "hand": None if seat is None else list(self.cards[seat]),
            "exchange": [each.event() for each in self.exchange if seat in (each.seat, each.to)],
        }

    def _public_sight(self) -> Json:
        view: Json = {
            "table": [turn.event() for turn in self.trick],
            "hand_number": self.hand_number,
            "trick_number": self.trick_number,
            "multiplier": score.multiplier(self.hand_number),
            "posts": list(self.posts),
            "finished": list(self.finished),
        }
        if REVOLUTION.of(self.options):
            view["reversed"] = self.reversed
        if PASSING.of(self.options) == "final":
            view["locked_out"] = locked_out(self.trick, self.options)
        return view

    def _deal(self, hands: tuple[Cards, ...]) -> tuple[Self, list[Event]]:
        opener = next((seat for seat, hand in enumerate(hands) if THREE_OF_GOLDS in hand), 0)
        position = replace(
            self,
            cards=tuple(low_to_high(hand, self.order) for hand in hands),
            hand_number=self.hand_number + 1,
            finished=(),
            exchange=(),
            turn=score.first_leader(self.posts, self.options) if self.posts else opener,
        )
        for payer, payee, count in score.tributes(self.posts):
            if len(hands[payer]) < count:
                raise IllegalError(
                    gettext_noop("seat %(seat)s is dealt too few cards to pay its tribute"),
                    seat=payer,
                )
            best = position.cards[payer][-count:]
            position = position._after_transfer(Transfer("tribute", payer, payee, best))
        deal = {"type": "deal", "cards": [list(hand) for hand in hands]}
        return position, [deal, *(tribute.event() for tribute in position.exchange)]

    def _move(self, seat: int, move: Move) -> tuple[Self, list[Event]]:
        cards = tuple(move.get("cards", ()))
        if tribute := self.unanswered_tributes.get(seat):
            if move["type"] != "give" or len(cards) != len(tribute.cards):
                raise IllegalError(_HOW_TO_GIVE[len(tribute.cards)])
            self.check_held(seat, cards)
            if not self._may_give(seat, cards):
                raise IllegalError(gettext_noop("at this table the lowest cards must go back"))
            gift = Transfer("give", seat, tribute.seat, cards)
            return self._after_transfer(gift), [gift.event()]
        if move["type"] == "play":
            self.check_held(seat, cards)
            check_play(cards, self.top, self.order)
        elif not self.trick:
            raise IllegalError(gettext_noop("the leader must play: one to four cards of one rank"))
        elif move["type"] != "pass":
            raise IllegalError(gettext_noop("a trick is under way: play or pass"))
        return self._after_turn(Turn(seat, cards))

    def check_held(self, seat: int, cards: Cards) -> None:
        for code in cards:
            if code not in RANK:
                raise MalformedError(gettext_noop("%(code)s is not a card"), code=quoted(code))
        for card in Counter(cards) - Counter(self.cards[seat]):
            if card in self.cards[seat]:
                raise IllegalError(gettext_noop("%(card)s is named too many times"), card=card)
            raise IllegalError(gettext_noop("%(card)s is not in the hand"), card=card)

    def _after_transfer(self, transfer: Transfer) -> Self:
        _, giver, taker, moved = transfer
        cards = with_seat(self.cards, giver, without(self.cards[giver], moved))
        cards = with_seat(cards, taker, low_to_high(cards[taker] + moved, self.order))
        return replace(self, cards=cards, exchange=(*self.exchange, transfer))

    def _after_turn(self, turn: Turn) -> tuple[Self, list[Event]]:
        cards = with_seat(self.cards, turn.seat, without(self.cards[turn.seat], turn.cards))
        position = replace(self, cards=cards, trick=(*self.trick, turn))
        events = [turn.event()]
        if turn.seat in locked_out(position.trick, self.options):
            events[0]["final"] = True
        if not cards[turn.seat]:
            position = replace(position, finished=(*self.finished, turn.seat))
            events.append({"type": "out", "seat": turn.seat, "place": len(position.finished)})
            if len(holders := [seat for seat, hand in enumerate(cards) if hand]) == 1:
                position, scored = position._after_hand(last=holders[0])
                return position, [*events, scored]
        if len(turn.cards) == LARGEST_SET and REVOLUTION.of(self.options):
            position = position._with_order(revolution=not self.reversed)
            events.append({"type": "revolution", "seat": turn.seat, "reversed": position.reversed})
        # Judged by `self`, whose order is the one from before any revolution.
        if (why := self._takes_at_once(turn.cards)) is not None:
            return position._after_trick(turn.seat), [
                *events,
                {"type": "trick", "seat": turn.seat, **why},
            ]
        player, skipped, waiting = round_of(position.trick, list(map(len, cards)), self.options)
        if turn.cards and skipped is not None:
            events.append({"type": "skip", "seat": skipped, "by": player})
        if waiting:
            return replace(position, turn=waiting[0]), events
        return position._after_trick(player), [*events, {"type": "trick", "seat": player}]

    def _takes_at_once(self, cards: Cards) -> Json | None:
        """Says by which house rule this play takes the trick at once, if it does."""
        order = self.order
        if order.top_card in cards:
            return {} if order.top_card == TOP_CARD.default else {"top_card": order.top_card}
        if cards and HIGHEST_CUTS.of(self.options) and RANK[cards[0]] == order.ranks[-1]:
            return {"cut": order.ranks[-1]}
        return None

    def _with_order(self, *, revolution: bool) -> Self:
        order = order_of(self.options, revolution=revolution)
        cards = tuple(low_to_high(hand, order) for hand in self.cards)
        return replace(self, reversed=revolution, cards=cards)

    def _after_trick(self, taker: int) -> Self:
        leader = next(s for s in [taker, *seats_after(taker, self.seats)] if self.cards[s])
        return replace(self, trick=(), trick_number=self.trick_number + 1, turn=leader)

    def _after_hand(self, last: int) -> tuple[Self, Event]:
        order = (*self.finished, last)
        points = score.points_by_seat(order, self.hand_number)
        position = replace(
            self._with_order(revolution=False),
            scores=tuple(map(sum, zip(self.scores, points, strict=True))),
            posts=order,
            finished=order,
            trick=(),
            trick_number=self.trick_number + 1,
            turn=None,
        )
        scored = {
            "type": "score",
            "hand_number": self.hand_number,
            "multiplier": score.multiplier(self.hand_number),
            "order": list(order),
            "points": points,
            "scores": list(position.scores),
        }
        over = position.is_won or self.hand_number == score.LAST_HAND
        return position._ended() if over else position, scored

    @property
    def is_won(self) -> bool:
        """Says whether the match has run its length and one player leads alone."""
        scores = [each for seat, each in enumerate(self.scores) if seat not in self.leavers]
        goal = self.options["goal"]
        long_enough = max(scores) >= goal if goal else self.hand_number >= self.options["hands"]
        return bool(long_enough) and scores.count(max(scores)) == 1

    def _ended(self) -> Self:
        def merit(seat: int) -> tuple[int, int]:
            return self.scores[seat], -self.posts.index(seat) if self.posts else 0

        return replace(self, places=places_by(merit, self.seats, self.leavers))
