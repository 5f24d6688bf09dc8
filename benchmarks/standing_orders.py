"""Turns that wait for a person, in a four-player President hand played by plain players."""

from random import Random

from games.rules.game import Position
from games.rules.president import PRESIDENT
from games.rules.shuffle import Shuffle

MATCHES = 1000
SEATS = 4

# What each player has set at the start, and what they set whenever they are called to the table.
HABITS = {
    "no orders": ({}, None),
    "the default by correspondence": (PRESIDENT.orders.by_correspondence(), None),
    "one order a trick": (
        PRESIDENT.orders.by_correspondence(),
        {"pass_when_stuck": True, "trick": "answer", "up_to": 2},
    ),
}


def waits_per_hand(at_start: dict[str, object], on_visit: dict[str, object] | None) -> float:
    random, orders, waits, hands = Random(1), PRESIDENT.orders, 0, 0
    for _ in range(MATCHES):
        position: Position = PRESIDENT.start(SEATS)
        kept = [at_start] * SEATS
        while not position.over:
            if position.deal_is_due:
                cards = Shuffle(random.randbytes(32)).deal(1, position.pack, SEATS)
                position, _ = position.apply({"type": "deal", "cards": cards})
                hands += 1
            seat = position.to_act[0]
            move = orders.move(position, seat, kept[seat])
            if move is None:
                waits += 1
                move = PRESIDENT.plain_move(position.view(seat))
                if on_visit:
                    kept[seat] = orders.read(position, on_visit)
            position, _ = position.apply({**move, "seat": seat})
    return waits / hands


if __name__ == "__main__":
    for habit, (at_start, on_visit) in HABITS.items():
        print(f"{habit}: {waits_per_hand(at_start, on_visit):.1f}")
