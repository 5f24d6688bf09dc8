from games.rules.errors import MalformedError
from games.rules.events import Json, Move
from games.rules.game import Orders
from games.rules.options import Option, chosen_options
from games.rules.phrase import gettext_noop
from games.rules.president.plain import lowest_set
from games.rules.president.position import President

PASS: Move = {"type": "pass"}

_FIELDS = (
    Option("pass_when_stuck", (True, False)),
    Option("trick", ("pass", "answer")),
    Option("up_to", range(1, 13)),
    Option("trick_number", range(2**16)),
)


class PresidentOrders(Orders[President]):
    """`pass_when_stuck` lasts. `trick` is "pass", or "answer" `up_to` a rank, for one trick."""

    def read(self, position: President, given: Json) -> Json:
        orders = chosen_options(given, _FIELDS)
        if (orders.get("trick") == "answer") != ("up_to" in orders):
            raise MalformedError(gettext_noop("an order to answer goes with a rank to stop at"))
        # An order that names its trick cannot slip into the next by arriving late.
        return {"trick_number": position.trick_number} | orders

    def in_force(self, position: President, kept: Json) -> Json:
        same_trick = kept.get("trick_number") == position.trick_number
        names = ("pass_when_stuck", "trick", "up_to") if same_trick else ("pass_when_stuck",)
        return {name: kept[name] for name in names if kept.get(name)}

    def move(self, position: President, seat: int, kept: Json) -> Move | None:
        orders = self.in_force(position, kept)
        if not orders or not position.trick:
            return None
        if "up_to" in orders:
            order = position.order
            cards = lowest_set(position.cards[seat], position.top, order)
            if cards and order.height[cards[0]] <= order.ranks.index(orders["up_to"]):
                return {"type": "play", "cards": list(cards)}
        return PASS if "trick" in orders or position.legal(seat) == [PASS] else None

    def by_correspondence(self) -> Json:
        return {"pass_when_stuck": True}
