from games.rules.drunkard.options import MOST_BATTLES
from games.rules.drunkard.position import FLIP, Drunkard
from games.rules.errors import MalformedError
from games.rules.events import Json, Move
from games.rules.game import Orders
from games.rules.options import Option, chosen_options
from games.rules.phrase import gettext_noop

BATTLES_PER_VISIT = 25

_FIELDS = (
    Option("flip", ("battles", "dispute", "end")),
    Option("battles", range(1, MOST_BATTLES + 1)),
)


class DrunkardOrders(Orders[Drunkard]):
    """`flip` for a number of "battles", until the next "dispute", or to the "end"."""

    def read(self, position: Drunkard, given: Json) -> Json:
        orders = chosen_options(given, _FIELDS)
        if (orders.get("flip") == "battles") != ("battles" in orders):
            raise MalformedError(gettext_noop("an order to flip for some battles says how many"))
        return orders | {"battles_before": position.battles, "disputes_before": position.disputed}

    def in_force(self, position: Drunkard, kept: Json) -> Json:
        match kept.get("flip"):
            case "battles":
                remaining = kept["battles_before"] + kept["battles"] - position.battles
                return {"flip": "battles", "battles": remaining} if remaining > 0 else {}
            case "dispute":
                return {"flip": "dispute"} if position.disputed == kept["disputes_before"] else {}
            case "end":
                return {"flip": "end"}
        return {}

    def move(self, position: Drunkard, seat: int, kept: Json) -> Move | None:
        return FLIP if self.in_force(position, kept) else None

    def after_visit(self, position: Drunkard, kept: Json) -> Json:
        if self.in_force(position, kept):
            return kept
        return self.read(position, {"flip": "battles", "battles": BATTLES_PER_VISIT})
