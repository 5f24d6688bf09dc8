"""When two players are left, each knows the other's cards, and the hand can be solved."""

from games.bots.president.sketch import Play, Sketch, plays

MOST_CARDS = 12  # between the two; each further card makes the search about twice as long


def is_solvable(sketch: Sketch) -> bool:
    return sketch.holders == 2 and sum(sketch.sizes) <= MOST_CARDS


def winning_plays(sketch: Sketch) -> list[Play]:
    """The plays with which the seat to play goes out first, whatever the other does."""
    solved: dict[tuple[bytes, int, Play], bool] = {}

    def wins_with(before: Sketch, play: Play) -> bool:
        after = before.copy()
        after.make(play)
        return not after.holders or is_won(after) == (after.turn == before.turn)

    def is_won(now: Sketch) -> bool:
        key = b"".join(now.hands), now.turn, now.top
        if key not in solved:
            solved[key] = any(wins_with(now, play) for play in plays(now.hands[now.turn], now.top))
        return solved[key]

    return [p for p in plays(sketch.hands[sketch.turn], sketch.top) if wins_with(sketch, p)]
