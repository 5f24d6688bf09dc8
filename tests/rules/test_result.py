from dataclasses import replace

import pytest

from games.rules.drunkard import DRUNKARD
from games.rules.president import PRESIDENT
from games.rules.result import explain, explain_leave
from tests.rules.positions import after, drunkard, president

NAMES = ["Ana", "Boris", "Carmen", "Dasha"]
LEAVER = "Whoever leaves is placed last."
BY_CARDS = "Of those still in, whoever has more cards is placed higher."
LEVEL = "Players who are level share a place."


def told(game, position):
    result = explain(game, position, NAMES[: position.seats])
    return [str(result.headline), *map(str, result.reasons)]


def test_a_match_that_the_others_left():
    assert told(PRESIDENT, president("3o | 4o | 5o", "1 leave", "0 leave")) == [
        "Carmen wins the match",
        "The match ended early because all the other players left.",
        "An unfinished hand scores nothing.",
        "Those who leave are placed last, the first to leave lowest.",
    ]


def test_a_leaver_with_the_best_score_is_said_to_be_placed_last():
    position = president("3o | 4o | 5o", "0 leave", "0 3o", "1 4o", hands=1)
    assert told(PRESIDENT, position) == [
        "Boris wins the match",
        "The match ended after hand 1, as agreed.",
        LEAVER,
    ]


def test_a_goal():
    assert told(PRESIDENT, president("3o | 4o", "0 3o", goal=2))[1:] == [
        "The goal was 2, and Ana reached it with the best score."
    ]


def test_extra_hands_and_a_tie_that_the_last_hand_settles():
    start = replace(president("3o | 4o | 5o"), hand_number=4, scores=(0, 1, 3))
    assert told(PRESIDENT, after(start, "0 3o", "1 4o"))[1:] == [
        "First place was tied after hand 3, so play went on to hand 4.",
        "Boris and Carmen have equal scores, and are placed as they finished the last hand.",
    ]


def test_hand_60():
    start = replace(president("4o | 3o"), hand_number=60, scores=(60, 0))
    assert told(PRESIDENT, after(start, "1 3o")) == [
        "Boris wins the match",
        "No match goes on after hand 60.",
        "Boris and Ana have equal scores, and are placed as they finished the last hand.",
    ]


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (drunkard("KD | 7C", 2), ["Ana wins the match", "After battle 1 only Ana was still in."]),
        (
            drunkard("KD 7D | 7C KC", 4, max_battles=2),
            [
                "The match is a draw",
                "The match stopped at its limit, after battle 2.",
                BY_CARDS,
                LEVEL,
            ],
        ),
        (
            drunkard("KD | 7C 8C | 9C", 3, until="first_out"),
            [
                "Ana wins the match",
                "The match ends as soon as anyone is out of cards: Carmen.",
                BY_CARDS,
            ],
        ),
        (
            after(drunkard("KD | KC | 9C 8C"), "2 leave", "0 flip", "1 flip", "2 flip"),
            [
                "Ana and Boris share the win",
                "The last battle left no player in the game.",
                LEVEL,
                LEAVER,
            ],
        ),
        (
            after(drunkard("KD | 7C 8C | 9C", 3), "0 leave"),
            [
                "Boris wins the match",
                "The match ended when Ana left: only one player was still in.",
                LEAVER,
            ],
        ),
    ],
)
def test_each_ending_of_drunkard(position, words):
    assert told(DRUNKARD, position) == words


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ("resigned", "Boris resigned in battle 2."),
        ("forfeit", "Boris ran out of time in battle 2."),
        ("idle", "Boris was replaced for being idle in battle 2."),
        (None, "Boris left in battle 2."),
    ],
)
def test_a_leave_says_why_and_when_however_long_ago(reason, words):
    position = drunkard("KD KS | 7C 8C 6C | 9C 9S 9D", 3)
    position = after(position, "1 leave", "0 flip", "1 flip", "2 flip")
    assert str(explain_leave(DRUNKARD, position, 1, "Boris", reason)) == words
