"""What not even a beginner does, and so no level of bot that slips."""

from games.rules.events import Json, Move
from games.rules.president.cards import RANKS, by_rank, order_in, without
from games.rules.president.trick import top_of

LOW = len(RANKS) // 3  # the ranks below this height


def without_blunders(view: Json) -> list[Move]:
    """Lists the legal moves, less any that passes up going out or squanders the best card."""
    legal: list[Move] = view["legal"]
    plays = [move for move in legal if move["type"] == "play"]
    outs = [move for move in plays if len(move["cards"]) == len(view["hand"])]
    return outs or [move for move in legal if not _squanders(view, move)] or legal


def _squanders(view: Json, move: Move) -> bool:
    """Says whether the best card goes on a low one, or on none, with several sets still to shed."""
    order, top, cards = order_in(view), top_of(view), move.get("cards", ())
    best = max(order.level[card] for card in view["hand"])
    if all(order.level[card] < best for card in cards) or (top and order.level[top[0]] >= LOW):
        return False
    return move["type"] == "give" or len(by_rank(without(view["hand"], cards), order)) > 1
