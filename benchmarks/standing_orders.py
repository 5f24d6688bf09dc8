"""Turns that wait for a person, in a four-player President hand played by plain players."""

from collections.abc import Callable
from random import Random

from games.rules.events import Json
from games.rules.game import Position
from games.rules.president import PRESIDENT
from games.rules.president.cards import order_in
from games.rules.president.plain import lowest_set
from games.rules.shuffle import Shuffle

MATCHES = 300
SEATS = 4
RANKS_KEPT_BACK = 2
DEFAULT = PRESIDENT.orders.by_correspondence()

Visit = Callable[[Json], Json]  # the orders that a player gives, from their view


def suggested_plan(view: Json) -> Json:
    """As the table suggests: the cards below the ace may answer, and the lowest set leads."""
    hand, order = view["hand"], order_in(view)
    lead = list(lowest_set(hand, (), order))
    return DEFAULT | {
        "answer_with": [c for c in hand if order.level[c] < len(order.ranks) - RANKS_KEPT_BACK],
        "leads": [lead] if lead else [],
    }


# What each player has set at the start, and what they set before and after each move in person.
HABITS: dict[str, tuple[Json, Visit | None, Visit | None]] = {
    "no orders": ({}, None, None),
    "the default by correspondence": (DEFAULT, None, None),
    "one order a trick": (DEFAULT, lambda view: DEFAULT | {"trick": "answer", "up_to": 2}, None),
    "the suggested plan": (DEFAULT, None, suggested_plan),
    "the suggested plan, keeping sets whole": (
        DEFAULT,
        None,
        lambda view: suggested_plan(view) | {"keep_sets": True},
    ),
}


def waits_per_hand(at_start: Json, before: Visit | None, after: Visit | None = None) -> float:
    random, orders, waits, hands = Random(1), PRESIDENT.orders, 0, 0

    def given(visit: Visit, position: Position, seat: int) -> Json:
        return orders.for_seat(position, seat, orders.read(position, visit(position.view(seat))))

    for _ in range(MATCHES):
        position: Position = PRESIDENT.start(SEATS)
        kept = [at_start] * SEATS
        while not position.over:
            if position.deal_is_due:
                cards = Shuffle(random.randbytes(32)).deal(1, position.pack, SEATS)
                position, _ = position.apply({"type": "deal", "cards": cards})
                hands += 1
            seat = position.to_act[0]
            if move := orders.move(position, seat, kept[seat]):
                kept[seat] = orders.after_order(position, kept[seat])
                position, _ = position.apply({**move, "seat": seat})
                continue
            waits += 1
            if before:
                kept[seat] = given(before, position, seat)
            position, _ = position.apply(PRESIDENT.plain_move(position.view(seat)) | {"seat": seat})
            if after:
                kept[seat] = given(after, position, seat)
    return waits / hands


if __name__ == "__main__":
    for habit, steps in HABITS.items():
        print(f"{habit}: {waits_per_hand(*steps):.1f}")
