"""Each house rule, and above all the places where two of them meet."""

import pytest

from games.rules import GAMES
from games.rules.drunkard import DRUNKARD
from games.rules.errors import IllegalError, MalformedError
from games.rules.president import PRESIDENT
from games.rules.result import explain
from tests.rules.positions import after, drunkard, event, held, moves, president

SKIPS, FINAL = {"equal": "skips"}, {"passing": "final"}
CUTS, REVOLUTION = {"highest_cuts": True}, {"revolution": True}
SIXES = "6o 6c 6e 6b"


def told(game, position, step):
    _, events = position.apply(event(step))
    return [str(game.narrate(each, "ABCDE"[: position.seats])) for each in events]


@pytest.mark.parametrize(
    ("options", "deal", "steps", "words", "to_act"),
    [
        (SKIPS, "5o 7o | 5c 7c | 4e", "0 5o; 1 5c", ["C is skipped: B played an equal rank"], 0),
        # A skip falls on the first who is not locked out, and locks nobody out.
        (
            SKIPS | FINAL,
            "5o 7o 1o | 4c | 7e 1e | 5b 4b",
            "0 5o; 1 pass; 2 pass; 3 5b",
            ["A is skipped: D played an equal rank", "D takes the trick"],
            3,
        ),
        (SKIPS | FINAL, "5o 7o 1o | 5c 4c | 1e", "0 5o; 1 5c; 0 7o; 1 pass", [], 2),
        # The one who skips goes out, and the lead falls to the very player who was skipped.
        (
            SKIPS,
            "5o 7o | 5c | 4e",
            "0 5o; 1 5c; 0 pass",
            ["B takes the trick"],
            2,
        ),
        # A play that takes the trick at once skips nobody.
        (
            SKIPS,
            "2c 7o | 2o 4c | 4e",
            "0 2c; 1 2o",
            ["B takes the trick"],
            1,
        ),
        (FINAL, "5o 7o 3c | 4c | 6e 1e", "0 5o; 1 pass; 2 6e; 0 7o", [], 2),
        (
            CUTS | {"twos": "low"},
            "2c 7o | 1c 4c | 4e",
            "0 2c; 1 1c",
            ["B cuts with the highest rank, and takes the trick"],
            1,
        ),
        (
            {"top_card": "5o"},
            "1o 1c 7o | 5o 5c 4c | 4e",
            "0 1o 1c; 1 5o 5c",
            ["B takes the trick with the top card, 5o"],
            1,
        ),
        ({"top_card": "none"}, "2o 7o | 4c | 4e", "0 2o", [], 1),
        # Four twos cut by the order before them; four threes become the highest but do not cut.
        (
            CUTS | REVOLUTION | {"top_card": "none"},
            "2o 2c 2e 2b 7o | 4c",
            "0 2o 2c 2e 2b",
            [
                "Revolution: the order of the ranks is reversed",
                "A cuts with the highest rank, and takes the trick",
            ],
            0,
        ),
        (
            CUTS | REVOLUTION,
            "3o 3c 3e 3b 7o | 4c",
            "0 3o 3c 3e 3b",
            ["Revolution: the order of the ranks is reversed"],
            1,
        ),
        (
            CUTS | REVOLUTION,
            f"{SIXES} 2c 7o | 3c 4c",
            f"0 {SIXES}; 1 pass; 0 2c; 1 3c",
            ["B cuts with the highest rank, and takes the trick"],
            1,
        ),
        (
            REVOLUTION,
            f"{SIXES} 7o | 4o 4c 4e 4b 1c",
            f"0 {SIXES}; 1 4o 4c 4e 4b",
            ["Revolution: the order of the ranks is restored"],
            0,
        ),
        (
            SKIPS | REVOLUTION | {"packs": 2},
            f"{SIXES} 7o | {SIXES} 7c | 4e",
            f"0 {SIXES}; 1 {SIXES}",
            [
                "Revolution: the order of the ranks is restored",
                "C is skipped: B played an equal rank",
            ],
            0,
        ),
    ],
)
def test_what_follows_a_move(options, deal, steps, words, to_act):
    *before, last = steps.split("; ")
    position = president(deal, *before, **options)
    assert told(PRESIDENT, position, last)[1:] == words
    assert after(position, last).to_act == (to_act,)


def test_a_final_pass_is_said_and_shown_until_the_trick_ends():
    position = president("5o 7o | 4c | 6e", "0 5o", **FINAL)
    assert told(PRESIDENT, position, "1 pass") == ["B passes, and is out of this trick"]
    assert after(position, "1 pass").view(None)["locked_out"] == [1]
    assert after(position, "1 pass", "2 pass").view(None)["locked_out"] == []


def test_a_revolution_re_sorts_the_hands_and_ends_with_the_hand():
    position = president(f"{SIXES} 7o | 2o 3c 12c 2c", f"0 {SIXES}", **REVOLUTION)
    assert (held(position), position.view(1)["reversed"]) == ("7o | 2c 12c 3c 2o", True)
    position = after(position, "1 pass", "0 7o", "4c 5c | 3o 4e 1e 2e")
    assert (held(position), position.view(1)["reversed"]) == ("4c 5c 1e 2e | 3o 4e", False)


def test_the_plain_player_and_standing_orders_go_by_the_order_in_force():
    options = REVOLUTION | {"equal": "allowed", "top_card": "5o"}
    position = president(f"{SIXES} 7o 1o | 5o 3c 7c 12c", f"0 {SIXES}", "1 pass", **options)
    assert PRESIDENT.plain_move(position.view(0))["cards"] == ["1o"]
    position = after(position, "0 7o")
    assert moves(position, 1) == {"7c", "3c", "5o", "pass"}
    assert PRESIDENT.plain_move(position.view(1))["cards"] == ["7c"]
    for up_to, cards in [(12, None), (4, ["7c"])]:
        kept = PRESIDENT.orders.read(position, {"trick": "answer", "up_to": up_to})
        assert PRESIDENT.orders.move(position, 1, kept).get("cards") == cards


def test_the_exchange_with_low_twos_a_low_top_card_and_the_worst_going_back():
    options = {"twos": "low", "top_card": "3o", "give_back": "worst", "first_lead": "president"}
    position = president("4c | 5c", "0 4c", "2c 4c 4e 7c | 3o 2o 1e 12e", **options)
    assert held(position) == "2c 4e 4c 7c 1e 3o | 2o 12e"
    assert moves(position, 0) == {"2c 4c", "2c 4e"}
    assert position.forced_move(0) in position.legal(0)
    with pytest.raises(IllegalError, match="the lowest cards must go back"):
        after(position, "0 give 2c 3o")
    position = after(position, "0 give 4c 2c")
    assert (position.to_act, position.forced_move(0)) == ((0,), None)


@pytest.mark.parametrize(
    ("options", "steps", "refusal"),
    [
        ({"equal": "allowed"}, ["0 7o", "1 4c"], "7 or higher"),
        (REVOLUTION, [f"0 {SIXES}", "1 pass", "0 7o", "1 12c"], "reversed: .* lower than 7"),
        ({"top_card": "none"}, ["0 2c", "1 2o"], "no rank beats"),
        ({"twos": "low"}, ["0 2c", "1 4c 4e"], "one card higher than 2"),
    ],
)
def test_a_refusal_speaks_of_the_rules_of_this_table(options, steps, refusal):
    with pytest.raises(IllegalError, match=refusal):
        president(f"{SIXES} 7o 2c | 4c 4e 12c 2o", *steps, **options)


def test_everyone_joins_a_dispute_with_no_card_face_down_and_the_short_drop_out():
    position = drunkard("KD 6D | KC 7C | 9S AS | 8H", 3, dispute="everyone", face_down=0)
    assert told(DRUNKARD, position, "3 flip")[1:] == [
        "A tie (A, B): everyone joins the dispute",
        "D has too few cards to go on",
    ]
    assert after(position, "3 flip", "0 flip", "1 flip", "2 flip").places == (2, 2, 1, 2)


def test_shedding_turns_places_and_words_round_but_leaves_a_leaver_last():
    position = drunkard("AD KD | 7C | 9S 9H 9D | 8H 8D 8S", 3, aim="shed", max_battles=1)
    position = after(position, "2 leave")
    assert told(DRUNKARD, position, "3 flip")[1] == "A has to take AD 7C 9S 8H"
    position = after(position, "3 flip")
    assert position.places == (3, 1, 4, 2)
    assert "get rid of the cards" in str(explain(DRUNKARD, position, "ABCD").reasons[1])


def test_a_wrong_value_names_the_option_and_what_it_takes():
    with pytest.raises(MalformedError, match="equal must be one of: no, allowed, skips"):
        PRESIDENT.start(4, {"equal": True})


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_option_is_explained_and_every_named_set_departs_from_the_usual(game):
    assert all(option.label and option.help and option.example for option in game.options)
    for preset in game.presets:
        assert game.differences(game.usual_seats, preset.options) == preset.options
    assert game.differences(4, game.read_options(4, None)) == {}
