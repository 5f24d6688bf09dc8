"""The hard bot as a coach: its hints, and how a hand might have gone."""

from collections.abc import Sequence
from random import Random

from games.bots.president.hard import hasty_move, searched_first
from games.bots.president.luck import judge_deal
from games.bots.president.mistakes import judge_move
from games.bots.president.reasons import reason_for
from games.bots.president.sight import distinct
from games.bots.review import Reviewer
from games.rules.events import Event, Json
from games.rules.president import PRESIDENT
from games.rules.president.cards import order_in
from games.rules.president.position import President

MOST_COMPARED = 8
LONGEST_LINE = 120  # events


def has_choice(view: Json) -> bool:
    return len(distinct(view["legal"], order_in(view))) > 1


def advise(view: Json, history: Sequence[Event], random: Random) -> Json:
    """Gives the hard bot's move, and why it beats the likeliest other that has a reason."""
    move, *ranked = searched_first(view, history, random)
    plain = PRESIDENT.plain_move(view)
    others = [each for each in distinct([move, plain, *ranked], order_in(view)) if each != move]
    reasons = [reason_for(view, history, move, other) for other in others[:MOST_COMPARED]]

    def is_beside_the_point(why: Json) -> bool:
        """A warning against a move is no help to someone who would not have thought of it."""
        obvious = move["type"] == "pass" or why["worse"] == tuple(plain.get("cards", ()))
        return why["case"] in ("keep_set", "keep_top_card") and not obvious

    reasons.sort(key=lambda why: (why["case"] == "other", is_beside_the_point(why)))
    return {"move": move, "why": reasons[0] if reasons else {"case": "only_move"}}


def play_on(position: President, log: Sequence[Event], move: Event) -> list[Event]:
    """Makes the move, and lets the network play every seat until the mover's place is settled."""
    position, line = position.apply(move)
    while position.to_act and move["seat"] not in position.finished and len(line) < LONGEST_LINE:
        seat = position.to_act[0]
        history = [PRESIDENT.seen_by(event, seat) for event in (*log, *line)]
        reply = hasty_move(position.view(seat), history, Random(0))
        position, events = position.apply(reply | {"seat": seat})
        line += events
    return [event for event in line if event["type"] not in ("score", "end")]


REVIEWER = Reviewer(
    has_choice=has_choice,
    judge_move=judge_move,
    judge_deal=judge_deal,
    advise=advise,
    play_on=play_on,
)
