"""When two players are left, each knows the other's cards, and the hand can be solved."""

from games.bots.president.fast_rules import FastHand, Play

MOST_CARDS = 12  # between the two; each further card makes the search about twice as long


def is_solvable(fast: FastHand) -> bool:
    return fast.holders == 2 and sum(fast.sizes) <= MOST_CARDS


def winning_plays(fast: FastHand) -> list[Play]:
    """Lists the plays with which the seat to play goes out first, whatever the other does."""
    solved: dict[tuple[object, ...], bool] = {}

    def wins_with(before: FastHand, play: Play) -> bool:
        after = before.copy()
        after.make(play)
        return not after.holders or is_won(after) == (after.turn == before.turn)

    def is_won(now: FastHand) -> bool:
        key = b"".join(now.hands), now.turn, now.top, now.waiting, now.rules.gold_rank
        if key not in solved:
            solved[key] = any(wins_with(now, play) for play in now.plays())
        return solved[key]

    return [play for play in fast.plays() if wins_with(fast, play)]
