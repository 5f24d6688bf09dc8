from games.rules.errors import MalformedError
from games.rules.events import Cards, Json, Move
from games.rules.game import Orders
from games.rules.options import Option, chosen_options
from games.rules.phrase import gettext_noop
from games.rules.president import plan
from games.rules.president.cards import without
from games.rules.president.plain import lowest_set
from games.rules.president.position import President
from games.rules.president.trick import plays

PASS: Move = {"type": "pass"}

_FIELDS = (
    Option("pass_when_stuck", (True, False)),
    Option("trick", ("pass", "answer")),
    Option("up_to", range(1, 13)),
    Option("trick_number", range(2**16)),
    Option("go_out", (True, False)),
    Option("keep_sets", (True, False)),
    Option("hand_number", range(2**16)),
)
_LISTS = ("answer_with", "leads")


class PresidentOrders(Orders[President]):
    """`pass_when_stuck` and `go_out` last. `trick` is for one trick, and a plan for one hand."""

    def read(self, position: President, given: Json) -> Json:
        # The lists are checked by `plan`, but an error must still name them among the fields.
        known = (*_FIELDS, *(Option(name, ()) for name in _LISTS))
        orders = chosen_options(given | dict.fromkeys(_LISTS), known)
        if (orders.get("trick") == "answer") != ("up_to" in orders):
            raise MalformedError(gettext_noop("an order to answer goes with a rank to stop at"))
        # An order that names its trick or its hand cannot slip into the next by arriving late.
        now = {"trick_number": position.trick_number, "hand_number": position.hand_number}
        lists = plan.read(given.get("answer_with"), given.get("leads"))
        return now | orders | {name: cards for name, cards in lists.items() if cards}

    def for_seat(self, position: President, seat: int, kept: Json) -> Json:
        if kept["hand_number"] != position.hand_number or not kept.keys() & _LISTS:
            return kept
        released = kept.get("answer_with", [])
        for cards in (released, *kept.get("leads", ())):
            position.check_held(seat, tuple(cards))
        return kept | {"seat": seat, "kept_back": list(without(position.cards[seat], released))}

    def in_force(self, position: President, kept: Json) -> Json:
        names = ["pass_when_stuck", "go_out"]
        if kept.get("trick_number") == position.trick_number:
            names += ["trick", "up_to"]
        if kept.get("hand_number") == position.hand_number:
            names += [*_LISTS, "keep_sets"]
            if "seat" in kept:
                kept = kept | plan.left_of(kept, position.cards[kept["seat"]])
        return {name: kept[name] for name in names if kept.get(name)}

    def move(self, position: President, seat: int, kept: Json) -> Move | None:
        orders = self.in_force(position, kept)
        if not orders or position.unanswered_tributes:
            return None
        hand, top, order = position.cards[seat], position.top, position.order
        if top and "trick" in orders:
            cards = lowest_set(hand, top, order) if "up_to" in orders else ()
            low = cards and order.height[cards[0]] <= order.ranks.index(orders["up_to"])
            return _play(cards) if low else PASS
        if "go_out" in orders and any(len(each) == len(hand) for each in plays(hand, top, order)):
            return _play(hand)
        left = plan.left_of(orders, hand)
        if not top:
            return _play(tuple(left["leads"][0])) if left["leads"] else None
        if cards := plan.answer(left["answer_with"], hand, top, order, whole="keep_sets" in orders):
            return _play(cards)
        return PASS if "pass_when_stuck" in orders and position.legal(seat) == [PASS] else None

    def after_order(self, position: President, kept: Json) -> Json:
        # A lead is used once, even if a second pack has left the same cards in the hand.
        leads = not position.trick and self.in_force(position, kept).get("leads")
        return kept | {"leads": leads[1:]} if leads else kept

    def by_correspondence(self) -> Json:
        return {"pass_when_stuck": True, "go_out": True}


def _play(cards: Cards) -> Move:
    return {"type": "play", "cards": list(cards)}
