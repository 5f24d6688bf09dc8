import pytest

from games.rules.drunkard import DRUNKARD
from games.rules.errors import IllegalError
from tests.rules.positions import after, drunkard, event, held


@pytest.mark.parametrize(
    ("seats", "chosen", "expected"),
    [
        (3, {}, {"pack": 36, "low_beats_ace": True, "until": "one_left", "max_battles": 1000}),
        (4, {}, {"pack": 52, "low_beats_ace": False, "pickup": "winner_first"}),
        (4, {"pack": 36}, {"low_beats_ace": True, "face_down": 1, "short": "last_card"}),
        (2, {"style": "neighbour"}, {"until": "first_out"}),
    ],
)
def test_defaults_follow_the_players_the_pack_and_the_style(seats, chosen, expected):
    assert DRUNKARD.read_options(seats, chosen).items() >= expected.items()


@pytest.mark.parametrize(("size", "lowest"), [(32, "7S"), (36, "6S"), (52, "2S"), (54, "2S")])
def test_each_pack_has_its_size(size, lowest):
    pack = DRUNKARD.start(2, {"pack": size}).pack
    assert (len(set(pack)), pack[0], "XR" in pack) == (size, lowest, size == 54)


@pytest.mark.parametrize(
    ("cards", "options", "winner"),
    [
        ("10D | JC | 9H", {}, 1),
        ("KD | AC | 6H", {}, 2),
        ("KD | 7C | 6H", {}, 0),
        ("KD | AC | 6H", {"low_beats_ace": False}, 1),
        ("7D | AC | 8H", {"pack": 32, "low_beats_ace": True}, 0),
        ("6D | AC | 3H", {"pack": 52, "low_beats_ace": True}, 1),
        ("2D | AC | XB", {"pack": 54, "low_beats_ace": True}, 2),
        ("8D | 8C | 9H", {}, 2),
    ],
)
def test_the_highest_card_takes_the_battle(cards, options, winner):
    assert drunkard(cards, flips=3, **options).places[winner] == 1


@pytest.mark.parametrize(
    ("pickup", "pile"),
    [("winner_first", "KD 9D 8D"), ("loser_first", "9D 8D KD"), ("seat", "8D KD 9D")],
)
def test_the_winner_picks_up_in_the_chosen_order(pickup, pile):
    assert held(drunkard("8D | KD 6C | 9D", flips=3, pickup=pickup)) == f"- | 6C {pile} | -"


def test_only_the_tied_go_on_and_only_their_new_cards_count():
    position = drunkard("XR 2D 3D | AD 9C | XB AC 2C 5C", flips=4, pack=54)
    assert position.to_act == (2,)
    position = after(position, "2 flip")
    assert (held(position), position.battles) == ("XR 2D 3D AD XB AC 2C | 9C | 5C", 1)


def test_an_ace_from_an_earlier_round_promotes_no_six():
    assert drunkard("AD 8D 6D | AC 8C 7C", flips=4).places == (2, 1)


def test_face_down_cards_are_hidden_until_the_battle_is_settled():
    position = drunkard("9D 6D 7D QD | 9C 6C 7C KC", flips=2, face_down=2)
    position, events = position.apply(event("0 flip"))
    assert events == [{"type": "flip", "seat": 0, "card": "QD", "down": 2}]
    assert "6D" not in str(position.view(0))
    _, [_, battle, _] = position.apply(event("1 flip"))
    assert battle["laid"] == [["9D", "6D", "7D", "QD"], ["9C", "6C", "7C", "KC"]]


@pytest.mark.parametrize(
    ("deal", "flips", "short", "expected"),
    [
        ("9D AD | 9C 6C 7C 8C", 4, "last_card", "9D AD 9C 6C 7C | 8C"),
        ("9D AD | 9C 6C 7C 8C", 2, "lose", "- | 6C 7C 8C 9C 9D AD"),
        ("9D | 9C 6C", 2, "last_card", "- | 6C 9C 9D"),
        ("9D AD | 9C 6C | 7H 8H", 3, "lose", "- | - | 8H"),
    ],
)
def test_too_few_cards_is_settled_as_a_dispute_opens(deal, flips, short, expected):
    position = drunkard(deal, flips, short=short)
    assert (held(position), position.battles) == (expected, 1)


def test_the_attack_goes_round_the_players_who_are_still_in():
    position = drunkard("KD 9D | 6D | QD 7C", flips=2, style="neighbour", until="one_left")
    assert position.fighters == (2, 0)
    assert after(position, "2 flip", "0 flip").fighters == (0, 2)


def test_first_out_ends_the_match_and_the_rest_go_by_cards():
    position = drunkard("6D | AD 8C | 7D 9C | KD 10C", flips=4, until="first_out")
    assert position.places == (4, 1, 2, 2)


def test_going_out_later_is_a_better_place():
    assert drunkard("7D | AD AC | 8D 8C | 9D", flips=6).places == (3, 1, 2, 3)


def test_the_match_stops_at_the_limit_on_battles():
    assert drunkard("KD 6D | 7D 8D", flips=2, max_battles=1).places == (1, 2)


def test_a_player_whose_last_card_is_on_the_table_is_still_in():
    assert after(drunkard("AD | 7D | 8D", flips=1), "1 leave", "2 leave").places == (1, 3, 2)


def test_a_player_who_is_out_cannot_leave_and_is_placed_above_a_leaver():
    position = drunkard("7D | AD AC | 8D 8C", flips=3)
    with pytest.raises(IllegalError, match="who is out"):
        after(position, "0 leave")
    assert after(position, "1 leave").places == (2, 3, 1)


def test_a_leavers_seat_flips_on_but_does_not_keep_the_match_going():
    position = after(drunkard("AD | 7D 9C | 8D"), "1 leave", "0 flip", "1 flip", "2 flip")
    assert position.places == (1, 3, 2)


def test_flips_go_in_order_and_nothing_else_is_a_move():
    with pytest.raises(IllegalError, match="turn of seat 0"):
        after(drunkard("7D | 8D"), "1 flip")
    with pytest.raises(IllegalError, match="only move"):
        after(drunkard("7D | 8D"), "0 pass")


@pytest.mark.parametrize(("pile", "to_act"), [("9D 6D 7D", ()), ("9D 6D 7D 8D", (0,))])
def test_the_cards_needed_for_a_dispute_follow_the_number_laid_face_down(pile, to_act):
    position = drunkard(f"{pile} | 9C 6C 7C KC", flips=2, short="lose", face_down=2)
    assert position.to_act == to_act
