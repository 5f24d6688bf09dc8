"""The turns at which a player chooses whether to beat another's cards, sorted by what it costs."""

from games.rules.game import Chance
from games.rules.president.cards import RANK, by_rank
from games.rules.president.position import President
from games.rules.president.trick import plays

REY = 9  # its level; the rey and all above it are worth keeping for taking the lead
FEW_LOW_SETS = 2


def chance_to_beat(position: President, seat: int) -> Chance | None:
    """Gives the chance that the seat to act has, unless it leads or can only pass.

    The situations are those that best tell when the hard bot passes.
    """
    hand, order = position.cards[seat], position.order
    if not position.trick or not (answers := list(plays(hand, position.top, order))):
        return None
    owner = next(turn.seat for turn in reversed(position.trick) if turn.cards)
    sets = by_rank(hand, order)
    held = {RANK[same[0]]: len(same) for same in sets}
    whole = {order.level[cards[0]] for cards in answers if held[RANK[cards[0]]] == len(cards)}
    if any(level < REY for level in whole):
        return Chance(owner, 0)
    only_the_top_card = all(cards[0] == order.top_card for cards in answers)
    cost = 1 if REY in whole else 3 if only_the_top_card else 2
    many_to_shed = sum(order.level[same[0]] < REY for same in sets) > FEW_LOW_SETS
    return Chance(owner, 2 * cost - 1 + many_to_shed)
