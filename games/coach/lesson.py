"""The first lesson: short steps on set deals, which the real rules play through for the page."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from games.matches.exercise import Exercise
from games.rules.events import Event, Json
from games.rules.president import PRESIDENT

SEATS = 3  # the learner has the first


class Own(NamedTuple):
    """A move that the learner is to make. As in a rival's, no cards mean a pass."""

    cards: str
    tip: str
    if_wrong: str = ""


class Step(NamedTuple):
    title: str
    deal: Sequence[str]
    moves: Sequence[Own | str]
    moral: str
    goes_on: bool = False  # it is the next hand of the last step's match
    shows_unseen: bool = False


STEPS = [
    Step(
        _("Beat it, or pass"),
        ["4c 7e 11o 11b", "5e 12c 6b 4o", "6c 3b 10b 5c"],
        [
            Own("4c", _("Be the first to play all your cards. Choose the 4, and play it.")),
            "5e",
            "6c",
            Own("7e", _("To answer, play a higher card. Beat the 6 with your 7.")),
            "12c",
            "",
            Own("", _("Nothing in your hand beats the 12, the rey. Pass.")),
        ],
        _("When all the others pass, the last to play takes the trick, and leads the next one."),
    ),
    Step(
        _("Sets"),
        ["3b 5c 5e 10o 10c", "7o 7c 12e 4b 6o", "6e 11b 12b 4e 3c"],
        [
            Own("5c 5e", _("You may lead several cards of one rank. Play both fives.")),
            "7o 7c",
            "",
            Own("10o 10c", _("Only a higher pair beats a pair. You have one.")),
            "",
            "",
            Own("3b", _("You took the trick, so you lead. That is the time for a low card.")),
        ],
        _("A set is answered only by as many cards of one higher rank."),
    ),
    Step(
        _("The two of golds"),
        ["4b 6e 2o", "3o 3c 3e 7b 5o", "12c 12e 12b 5b 10e"],
        [
            "3o 3c 3e",
            "12c 12e 12b",
            Own("2o", _("The two of golds beats anything, even three reyes. Play it.")),
        ],
        _("Above the 12 come the ace (1), then the twos, and the two of golds above them all."),
    ),
    Step(
        _("Going out"),
        ["6c 1e", "3o 7b 4b", "5e 12o 4c"],
        [
            "3o",
            "5e",
            Own(
                "6c",
                _("Two cards to go. Which one beats the 5 and keeps your best for later?"),
                _("The 6 is enough here. Keep the ace, which is higher than a 12."),
            ),
            "7b",
            "12o",
            Own("1e", _("The ace beats the rey. Play it, and you are out.")),
            "",
            "",
            "4b",
        ],
        _("The first out is president, and scores most. The last loses a point."),
    ),
    Step(
        _("The posts and the exchange"),
        ["3c 5b 7o 7e 12e", "4o 6o 10e 11e 11b", "4e 6b 10c 1o 2c"],
        [
            Own(
                "3c 5b",
                _("As president, you get the loser's two best cards. Give back your worst two."),
                _("Keep your pair and your high cards. Give back the 3 and the 5."),
            )
        ],
        _("Winning a hand gives you better cards for the next, so a good post is worth keeping."),
        goes_on=True,
    ),
    Step(
        _("Counting high cards"),
        ["4c 12e", "7b", "11c 5o"],
        [
            Own(
                "12e",
                _("Every ace and two has been played, and a rival has one card. What do you lead?"),
                _("Any of the unseen cards beats the 4, and the next player would go out."),
            ),
            "",
            "",
            Own("4c", _("Nothing could beat your rey. Now go out.")),
        ],
        _("Count the high cards as they go. Then you know when one of yours is sure to win."),
        shows_unseen=True,
    ),
]


def for_the_page() -> list[Json]:
    steps, driving = [], list[Event]()
    for step in STEPS:
        exercise = Exercise(
            PRESIDENT, SEATS, {"titles": "polite"}, seat=0, opening=driving if step.goes_on else []
        )
        known, turns = exercise.seen(), []
        exercise.apply({"type": "deal", "cards": [hand.split() for hand in step.deal]})
        for move in step.moves:
            cards = (move.cards if isinstance(move, Own) else move).split()
            [seat] = exercise.position.to_act
            legal = exercise.position.legal(seat)
            [chosen] = (each for each in legal if sorted(each.get("cards", ())) == sorted(cards))
            if isinstance(move, Own):
                words = {
                    "tip": gettext(move.tip),
                    "ifWrong": move.if_wrong and gettext(move.if_wrong),
                }
                turns.append(_shown(step, exercise) | words | {"wanted": chosen})
            exercise.apply(chosen | {"seat": seat})
        driving = exercise.driving
        steps.append(
            {
                "title": gettext(step.title),
                "moral": gettext(step.moral),
                "known": len(known) + 1,  # with the deal
                "turns": turns,
                "end": _shown(step, exercise, is_over=True),
            }
        )
    return steps


def _shown(step: Step, exercise: Exercise, *, is_over: bool = False) -> Json:
    shown: Json = exercise.shown() | ({"unseen": exercise.unseen()} if step.shows_unseen else {})
    if is_over:
        shown["view"] |= {"legal": [], "to_act": []}
    return shown
