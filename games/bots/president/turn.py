"""The turn that a view shows, as choices that can be tried out in a guessed world."""

from collections.abc import Iterable
from typing import cast

from games.bots.president.dealing import give_back, hand_over, posts_after
from games.bots.president.fast_rules import Counts, FastHand, FastRules, Play, play_of, turn_round
from games.bots.president.hidden_cards import World
from games.bots.president.trained_player import trained
from games.rules.events import Json, Move
from games.rules.president import trick
from games.rules.president.cards import USUAL_ORDER, Order, order_in
from games.rules.president.score import first_leader, tributes

Choice = tuple[int, ...]  # a Play, or the levels of the cards to give back

_GIFT_SHARPNESS = 25  # puts the value of a hand on the scale of the policy's log-odds


def choice_of(move: Move, order: Order = USUAL_ORDER) -> Choice:
    cards = move.get("cards", [])
    if move["type"] == "give":
        return tuple(sorted(order.level[card] for card in cards))
    return play_of(cards, order)


class Turn:
    def __init__(self, view: Json) -> None:
        self.view = view
        self.seat: int = view["seat"]
        self.order, self._rules = order_in(view), FastRules.in_view(view)
        self.is_gift = view["legal"][0]["type"] == "give"
        self._posts = posts_after(view["posts"], len(view["counts"]))
        turns = [trick.Turn(each["seat"], each.get("cards", ())) for each in view["table"]]
        self._round = trick.round_of(turns, view["counts"], view["options"]) if turns else None
        # Moves that differ only in suits are one choice; of two top cards, one is kept back.
        self.moves: dict[Choice, Move] = {}
        top_card = self.order.top_card
        for move in sorted(view["legal"], key=lambda m: m.get("cards", []).count(top_card)):
            self.moves.setdefault(choice_of(move, self.order), move)

    def hands_in(self, world: World) -> list[Counts]:
        """Gives by the order in force."""
        hands = [hand[:] for hand in world.hands]
        if self.order.reversed:
            for hand in hands:
                turn_round(hand)
        return hands

    def fast_hand(self, world: World) -> FastHand:
        """Gives the table as it stands in `world`. The exchange must be over."""
        hands = self.hands_in(world)
        view = self.view
        fast = FastHand(hands, self.seat, world.plain, self._posts, view["finished"], self._rules)
        if self._round:
            fast.top = play_of(trick.top_of(view), self.order)
            fast.owner, fast.waiting = self._round.player, len(self._round.waiting)
            fast.locked_out = tuple(view.get("locked_out", ()))
        return fast

    def after(self, world: World, choices: Iterable[Choice]) -> list[FastHand]:
        if self.is_gift:
            return [self._after_gift(world, choice) for choice in choices]
        before, fast_hands = self.fast_hand(world), []
        for choice in choices:
            fast_hands.append(before.copy())
            fast_hands[-1].make(cast(Play, choice))
        return fast_hands

    def first_impressions(self, world: World) -> dict[Choice, float]:
        """Gives every choice, the most promising first, with its log-odds against that one."""
        if self.is_gift:
            fast_hands = self.after(world, self.moves)
            for fast in fast_hands:
                fast.turn = self.seat
            scores = [_GIFT_SHARPNESS * trained().prospects(fast) for fast in fast_hands]
        else:
            scores = trained().scores(self.fast_hand(world), cast(list[Play], list(self.moves)))
        ranked = sorted(zip(scores, self.moves, strict=True), reverse=True)
        return {choice: score - ranked[0][0] for score, choice in ranked}

    def _after_gift(self, world: World, gift: Choice) -> FastHand:
        hands = [hand[:] for hand in world.hands]
        for payer, payee, count in tributes(self.view["posts"]):
            if payee == self.seat:
                hand_over(hands[payee], hands[payer], gift)
            elif payee in self.view["to_act"]:
                give_back(hands[payee], hands[payer], count, world.plain[payee])
        leader = first_leader(self.view["posts"], self.view["options"])
        return FastHand(hands, leader, world.plain, self._posts, rules=self._rules)
