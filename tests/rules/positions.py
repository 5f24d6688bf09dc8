"""Positions typed in short: `president("3o 4c | 5c 6c", "0 3o", "1 pass")`."""

from games.rules import GAMES


def event(text):
    if "|" in text:
        return {"type": "deal", "cards": [hand.split() for hand in text.split("|")]}
    seat, *words = text.split()
    if words[0] in ("pass", "flip", "leave"):
        return {"type": words[0], "seat": int(seat)}
    if words[0] == "give":
        return {"type": "give", "seat": int(seat), "cards": words[1:]}
    return {"type": "play", "seat": int(seat), "cards": words}


def after(position, *steps):
    for step in steps:
        position, _ = position.apply(event(step))
    return position


def president(deal, *steps, **options):
    return after(GAMES["president"].start(deal.count("|") + 1, options), deal, *steps)


def drunkard(deal, flips=0, **options):
    position = after(GAMES["drunkard"].start(deal.count("|") + 1, options), deal)
    for _ in range(flips):
        position = after(position, f"{position.to_act[0]} flip")
    return position


def held(position):
    return " | ".join(" ".join(cards) or "-" for cards in position.cards)


def moves(position, seat):
    return {
        " ".join(sorted(move.get("cards", []))) or move["type"] for move in position.legal(seat)
    }
