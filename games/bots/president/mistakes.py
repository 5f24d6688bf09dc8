"""Judges one decision by its expected points, on what the player could know."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.bots.president.forced_wins import forced_wins
from games.bots.president.lookahead import Lookahead
from games.bots.president.reasons import reason_for
from games.bots.president.sight import unseen_cards
from games.bots.president.turn import Choice, Turn, choice_of
from games.rules.events import Event, Json, read_move
from games.rules.president.plain import plain_move
from games.rules.president.score import points_by_place

WORLDS = 96
TURNS_AHEAD = 3
CERTAINTY = 2.5  # standard errors by which a loss must stand out from the sampling noise
LEAST_LOSS = 0.15  # points, before the hand's multiplier; less is within the bot's own errors
FINE_GAIN = 0.3  # what the obvious move must lose, for the other to be a fine one
MOST_CARDS, MOST_POSITIONS = 16, 800  # for the search of a forced win
OTHERS_TRIED, WORLDS_FOR_OTHERS = 8, 32  # to find which moves are about as good as the best


class Comparison(NamedTuple):
    """A move beside the best one. The points are before the hand's multiplier."""

    points: float
    loss: float = 0
    margin: float = 0

    @property
    def is_mistake(self) -> bool:
        return self.loss > max(self.margin, LEAST_LOSS)


def judge_move(view: Json, history: Sequence[Event], event: Event, random: Random) -> Json:
    decision, move, scale = Decision(view, history, random), read_move(event), view["multiplier"]
    made = choice_of(move, decision.turn.order)
    own = decision.compare(made)
    best_move = decision.turn.moves[decision.best] if own.loss else move
    finding = {
        "hand_number": view["hand_number"],
        "chance": round(min(max(float(decision.ahead.opinion.chance[0]), 0), 1), 2),
        "move": move,
        "points": round(own.points * scale, 2),
        "best_move": best_move,
        "best_points": round((own.points + own.loss) * scale, 2),
        "margin": round(own.margin * scale, 2),
        "mistake": own.is_mistake,
    }
    if own.is_mistake:
        good = decision.about_as_good(but=made)
        return finding | {
            "why": reason_for(view, history, best_move, move, forced=decision.throws_away(made)),
            "legal": view["legal"],
            "good_moves": [m for m in view["legal"] if choice_of(m, decision.turn.order) in good],
            "missed_win": decision.throws_away(made),
        }
    obvious = choice_of(plain := plain_move(view), decision.turn.order)
    if made == decision.best != obvious:
        other = decision.compare(obvious)
        if other.is_mistake and other.loss >= FINE_GAIN:
            why = reason_for(view, history, move, plain, forced=decision.throws_away(obvious))
            return finding | {"why": why, "gain": round(other.loss * scale, 2)}
    return finding


class Decision:
    def __init__(self, view: Json, history: Sequence[Event], random: Random) -> None:
        self.turn = turn = Turn(view, history)
        self.ahead = Lookahead(turn, random)
        small = sum(view["counts"]) <= MOST_CARDS and not turn.hands.owed.any()
        wins = forced_wins(view, history, MOST_POSITIONS) if small else None
        self.wins = [choice for choice in self.ahead.likings if turn.moves[choice] in (wins or ())]
        # The best is picked before any sample is drawn, so a lucky sample cannot convict.
        self.best = next(iter(self.wins or self.ahead.likings))
        # With one rival who holds every unseen card, to have no forced win is to lose.
        unseen = unseen_cards(view, history).total()
        self._is_solved = wins is not None and unseen in (
            count for seat, count in enumerate(view["counts"]) if seat != turn.seat
        )
        self._by_place = points_by_place(len(view["counts"]))[len(view["finished"]) :]

    def throws_away(self, choice: Choice) -> bool:
        return bool(self.wins) and choice not in self.wins

    def compare(self, choice: Choice) -> Comparison:
        first, last = self._by_place[0], self._by_place[-1]
        if choice in self.wins:
            return Comparison(first)
        if self._is_solved:
            return Comparison(last, first - last if self.wins else 0)
        if choice == self.best:
            return Comparison(min(max(float(self.ahead.opinion.points[0]), last), first))
        own, best = self.ahead.points([choice, self.best], WORLDS, TURNS_AHEAD).clip(last, first)
        gaps = (first if self.wins else best) - own
        # Where no card is hidden the samples agree, but the network can still be wrong.
        own_error = LEAST_LOSS * (first - last) / (len(self._by_place) - 1)
        margin = max(CERTAINTY * gaps.std(ddof=1) / WORLDS**0.5, own_error)
        return Comparison(float(own.mean()), max(float(gaps.mean()), 0), float(margin))

    def about_as_good(self, but: Choice) -> list[Choice]:
        if self.wins:
            return self.wins
        choices = [choice for choice in self.ahead.likings if choice != but][: 1 + OTHERS_TRIED]
        if len(choices) == 1:
            return choices
        points = self.ahead.points(choices, WORLDS_FOR_OTHERS, TURNS_AHEAD).mean(1)
        return [c for c, each in zip(choices, points, strict=True) if points[0] - each < LEAST_LOSS]
