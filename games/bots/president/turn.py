"""Puts the turn that a view shows into the fast rules, and its moves into their plays."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from games.bots.president.hands import (
    EQUAL,
    LEVELS,
    PASS,
    TURNED,
    Array,
    Hands,
    counted,
    declined,
    play_of,
    strays,
)
from games.bots.president.sight import distinct, known_cards, this_hand, unseen_cards
from games.rules.events import Event, Json, Move
from games.rules.president import score, trick
from games.rules.president.cards import Order, order_in, order_of

Choice = tuple[int, ...]  # one play, or one for each card to give back

_FAR_BEHIND = -99  # the score of a leaver, who cannot win


def choice_of(move: Move, order: Order) -> Choice:
    if move["type"] == "give":
        return tuple(sorted(play_of([card], order) for card in move["cards"]))
    return (play_of(move.get("cards", ()), order),)


class Turn:
    def __init__(self, view: Json, history: Sequence[Event]) -> None:
        self.view, self.history, self.order = view, this_hand(history), order_in(view)
        self.seat: int = view["seat"]
        self.moves = {
            choice_of(move, self.order): move for move in distinct(view["legal"], self.order)
        }
        known = known_cards(view, self.history)
        self.known = np.array([counted(cards.elements(), self.order) for cards in known])
        self.known[self.seat] = counted(view["hand"], self.order)
        # The table as it stands, but with the unseen cards anywhere.
        self.hands = table_in(view)
        self.hands.cards[0] = self._any_deal()
        self._note_the_exchange()
        self._note_the_plays()
        self._note_the_trick()

    def _any_deal(self) -> Array:
        unseen = counted(unseen_cards(self.view, self.history).elements(), self.order)
        loose = np.repeat(LEVELS, unseen + self.known[self.seat] - self.known.sum(0))
        room = self.view["counts"] - self.known.sum(1)
        # Spread over all of them, for a set deal may leave some of the pack out.
        dealt = loose[(2 * np.arange(room.sum()) + 1) * len(loose) // (2 * room.sum())]
        cards = self.known.copy()
        np.add.at(cards, (np.repeat(np.arange(len(room)), room), dealt), 1)
        return cards

    def _note_the_exchange(self) -> None:
        hands, view = self.hands, self.view
        if view["legal"][0]["type"] == "give":
            hands.owed[0, view["to_act"]] = hands.post[0, view["to_act"]]
        for transfer in view["exchange"]:
            cards = counted(transfer["cards"], self.order)
            hands.sent[0, transfer["seat"]] = hands.received[0, transfer["to"]] = cards

    def _note_the_plays(self) -> None:
        hands, order, turns = self.hands, order_of(self.view["options"]), []
        top: Sequence[str] = ()
        for event in self.history:
            if event["type"] in ("play", "pass"):
                cards, turned = event.get("cards", ()), order.reversed != self.order.reversed
                turns.append((event["seat"], play_of(top, order), play_of(cards, order), turned))
                for card in cards:
                    hands.played[0, event["seat"], self.order.level[card]] += 1
                top = cards or top
            elif event["type"] == "trick":
                top = ()
            elif event["type"] == "revolution":
                order = order_of(self.view["options"], revolution=event["reversed"])
        seats, tops, plays, turneds = np.array(turns, int).reshape(-1, 4).T
        marks = declined(tops, plays, hands.rules[:, EQUAL])
        marks = np.where(turneds[:, None, None], marks[:, :, TURNED], marks)
        np.add.at(hands.declined[0], seats, marks)
        own_earlier = np.tril(seats[:, None] == seats, -1).astype(np.float32)
        before = np.tensordot(own_earlier, marks, 1)
        before = np.where(turneds[:, None, None], before[:, :, TURNED], before)
        hands.strayed[0, seats[strays(before, plays)]] = True

    def _note_the_trick(self) -> None:
        hands, view = self.hands, self.view
        hands.place[0] = len(view["finished"])
        hands.place[0, view["finished"]] = range(len(view["finished"]))
        hands.reversed[0] = self.order.reversed
        hands.turn[0] = hands.owner[0] = self.seat
        hands.top[0] = play_of(trick.top_of(view), self.order)
        if hands.owed.any():
            hands.owner[0] = score.first_leader(view["posts"], view["options"])
        if hands.top[0] != PASS:
            turns = [trick.Turn(each["seat"], each.get("cards", ())) for each in view["table"]]
            hands.owner[0], _, waiting = trick.round_of(turns, view["counts"], view["options"])
            hands.waiting[0, waiting] = True
            hands.locked_out[0, view.get("locked_out", [])] = True


def table_in(view: Json) -> Hands:
    """Gives the rules, the score and the posts of a view, with no cards."""
    hands = Hands.at([(len(view["counts"]), view["options"])])
    hands.scores[0] = np.array(view["scores"]) / view["multiplier"]
    hands.scores[0, [each for each in view["leavers"] if each != view["seat"]]] = _FAR_BEHIND
    hands.hands_left[0] = max(_hands_left(view), 0)
    for payer, payee, count in score.tributes(view["posts"]):
        hands.post[0, [payer, payee]] = -count, count
    return hands


def _hands_left(view: Json) -> int:
    if goal := view["options"]["goal"]:
        best = score.points_by_place(len(view["counts"]))[0] * view["multiplier"]
        return int(ceil((goal - max(view["scores"])) / best) - 1)
    return int(view["options"]["hands"] - view["hand_number"])
