import re
from dataclasses import replace

import pytest

from games.rules.errors import IllegalError, MalformedError
from games.rules.president import PRESIDENT, score
from tests.rules.positions import after, event, held, moves, president

# A hand that four seats finish in the order 0, 1, 2, 3, and the deal that follows it.
FIRST_HAND = ("3o | 5b | 7b | 11b", "0 3o", "1 5b", "2 7b")
SECOND_DEAL = "4o 6o | 4c 6c | 5e 12b 12c | 3b 2e 2c 2o"


@pytest.mark.parametrize(
    ("seats", "chosen", "expected"),
    [
        (4, None, {"pack": 40, "packs": 1, "hands": 3, "goal": None}),
        (6, {"pack": None}, {"pack": 48, "packs": 1, "hands": 3, "goal": None}),
        (7, {"goal": 9}, {"pack": 40, "packs": 2, "hands": None, "goal": 9}),
    ],
)
def test_defaults_follow_the_number_of_players(seats, chosen, expected):
    assert PRESIDENT.read_options(seats, chosen) == expected


@pytest.mark.parametrize(
    ("seats", "chosen", "cause"),
    [
        (1, {}, "President is for 2 to 10 players"),
        (11, {}, "2 to 10 players"),
        (4, {"hands": 2, "goal": 5}, "not both"),
        (4, {"hands": 31}, "hands must be a whole number from 1 to 30"),
        (4, {"hands": True}, "whole number"),
        (4, {"pack": "40"}, "pack must be one of: 40, 48"),
        (4, {"jokers": None}, "no option 'jokers'"),
        (4, [], "must be an object"),
    ],
)
def test_bad_options_are_refused_with_the_cause(seats, chosen, cause):
    with pytest.raises(MalformedError, match=cause):
        PRESIDENT.start(seats, chosen)


@pytest.mark.parametrize(
    ("deal", "cause"),
    [("3o 9c | 4c", "no card '9c'"), ("3o | 3o", "too many times"), ("3o | ", "dealt no cards")],
)
def test_a_deal_must_come_from_the_pack_and_reach_every_seat(deal, cause):
    with pytest.raises(IllegalError, match=cause):
        president(deal)


@pytest.mark.parametrize(
    ("deal", "leader"), [("4c | 5c | 3o", 2), ("4c | 3o | 3o", 1), ("4c | 5c | 6c", 0)]
)
def test_the_first_holder_of_the_three_of_golds_leads(deal, leader):
    assert president(deal, packs=2).to_act == (leader,)


def test_the_leader_chooses_among_distinct_sets_of_up_to_four():
    position = president("3o 3o 3c 3c 3e | 5c", packs=2)
    assert len(position.legal(0)) == len(moves(position, 0)) == 3 + 5 + 5 + 3
    assert position.legal(1) == []


def test_ranks_run_from_the_three_up_to_the_two():
    ranks = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1, 2]
    answers = " ".join(f"{rank}e" for rank in ranks)
    for index, rank in enumerate(ranks):
        position = president(f"3o {rank}c | {answers}", f"0 {rank}c", pack=48)
        assert moves(position, 1) == {f"{each}e" for each in ranks[index + 1 :]} | {"pass"}


@pytest.mark.parametrize(
    ("lead", "answer", "message"),
    [
        ("7c 7e", "11o", "a pair was led: play two cards higher than 7, or pass"),
        ("7c 7e", "7o 7b", "a pair was led: play two cards higher than 7, or pass"),
        ("12c", "11o", "a single card was led: play one card higher than the rey (12), or pass"),
        ("2c", "11o", "only the two of golds beats a two"),
        ("7c 7e", "11o 7b", "must be of one rank"),
        ("7c 7e", "11o 11o", "11o is named too many times"),
        ("7c", "12c", "12c is not in the hand"),
        ("7c", "give 11o", "play or pass"),
    ],
)
def test_an_illegal_answer_is_told_why(lead, answer, message):
    position = president("3o 7c 7e 12c 2c | 7o 7b 11o", f"0 {lead}")
    with pytest.raises(IllegalError, match=re.escape(message)):
        after(position, f"1 {answer}")


def test_a_code_that_is_no_card_is_malformed():
    with pytest.raises(MalformedError, match="'13x' is not a card"):
        president("3o | 4c", "0 13x")


def test_the_leader_may_not_pass():
    with pytest.raises(IllegalError, match="the leader must play"):
        president("3o | 4c", "0 pass")


def test_the_two_of_golds_goes_alone_or_among_twos_of_the_right_size():
    position = president("3o 1c 1e 1b | 2o 2c 2e 4b", "0 1c 1e 1b")
    assert moves(position, 1) == {"2o", "2c 2e 2o", "pass"}


@pytest.mark.parametrize("play", ["2o", "2o 2b"])
def test_the_two_of_golds_beats_twos_and_takes_the_trick_at_once(play):
    position = president("3o 2c 2e | 2o 2b 4b | 5b", "0 2c 2e", f"1 {play}")
    assert (position.to_act, position.trick) == ((1,), ())


def test_a_pass_does_not_shut_a_player_out_of_the_trick():
    position = president("3o 4b | 12b 5b | 7b 6b", "0 3o", "1 pass", "2 7b", "0 pass")
    assert moves(position, 1) == {"12b", "pass"}


def test_a_trick_is_taken_once_everyone_else_has_passed():
    position = president("3o 4b | 12b 5b | 7b 6b", "0 3o", "1 12b", "2 pass")
    position, events = position.apply(event("0 pass"))
    assert events[-1] == {"type": "trick", "seat": 1}
    assert moves(position, 1) == {"5b"}


def test_the_lead_goes_past_a_taker_with_no_cards():
    position = president("3o 4b | 12b | 7b 6b", "0 3o", "1 12b", "2 pass")
    assert position.to_act == (0,)
    assert after(position, "0 pass").to_act == (2,)


def test_the_tribute_is_the_best_cards_in_suit_order():
    position = president(*FIRST_HAND, SECOND_DEAL)
    assert held(position) == "4o 6o 2c 2o | 4c 6c 12c | 5e 12b | 3b 2e"


def test_three_players_have_one_tribute():
    position = president("3o | 4o | 5o", "0 3o", "1 4o", "3c | 12c | 5c 6c 7c")
    assert (held(position), position.to_act) == ("3c 6c 7c | 12c | 5c", (0,))


def test_a_deal_too_short_for_its_tribute_is_refused():
    with pytest.raises(IllegalError, match="seat 3 is dealt too few"):
        president(*FIRST_HAND, "4o | 5o | 6o | 7o")


@pytest.mark.parametrize("order", [1, -1])
def test_gifts_come_in_either_order_and_then_the_last_player_leads(order):
    first, second = ("0 give 2c 4o", "1 give 4c")[::order]
    position = president(*FIRST_HAND, SECOND_DEAL, first)
    assert position.to_act == (int(second[0]),)
    position = after(position, second)
    assert (held(position), position.to_act) == ("6o 2o | 6c 12c | 4c 5e 12b | 3b 4o 2e 2c", (3,))


@pytest.mark.parametrize("step", ["0 give 4o", "0 4o 6o", "0 pass"])
def test_the_president_must_give_two_cards(step):
    with pytest.raises(IllegalError, match="give back two cards"):
        president(*FIRST_HAND, SECOND_DEAL, step)


def test_only_the_pair_sees_the_cards_of_an_exchange():
    position, [_, tribute, _] = president(*FIRST_HAND).apply(event(SECOND_DEAL))
    viewers = (0, 1, 2, 3, None)
    assert [s for s in viewers if "cards" in PRESIDENT.seen_by(tribute, s)] == [0, 3]
    assert [s for s in viewers if tribute in position.view(s)["exchange"]] == [0, 3]


@pytest.mark.parametrize(
    "points", [(2, -1), (2, 0, -1), (2, 1, 0, -1), (3, 2, 1, 0, -1), (3, 2, 1, 1, 1, 1, 0, -1)]
)
def test_points_go_by_finishing_order(points):
    ranks = [3, 4, 5, 6, 7, 10, 11, 12][: len(points)]
    plays = [f"{seat} {rank}o" for seat, rank in enumerate(ranks[:-1])]
    assert president(" | ".join(f"{rank}o" for rank in ranks), *plays).scores == points


def test_the_multiplier_grows_every_three_hands():
    assert [score.multiplier(hand) for hand in range(1, 11)] == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4]


def last_card_of_hand(number, scores, leavers=(), **options):
    """Three seats finish hand `number` in the order 0, 1, 2."""
    position = president("3o | 4o | 5o", "0 3o", **options)
    return after(replace(position, hand_number=number, scores=scores, leavers=leavers), "1 4o")


@pytest.mark.parametrize(
    ("number", "scores", "options", "places"),
    [
        (2, (9, 0, 0), {}, None),
        (3, (0, 1, 4), {}, (2, 3, 1)),
        (3, (0, 2, 0), {}, None),  # a tie for first
        (3, (5, 1, 2), {}, (1, 2, 3)),  # a tie for second, broken by the last hand
        (1, (7, 0, 0), {"goal": 10}, None),
        (1, (8, 0, 0), {"goal": 10}, (1, 2, 3)),
        (60, (0, 40, 0), {}, (1, 2, 3)),  # tied, but the sixtieth hand is the last
    ],
)
def test_the_match_ends_when_it_is_long_enough_and_has_one_winner(number, scores, options, places):
    assert last_card_of_hand(number, scores, **options).places == places


def test_a_leavers_score_neither_ties_nor_reaches_the_goal():
    assert last_card_of_hand(3, (0, 2, 0), leavers=(1,)).places == (1, 3, 2)
    assert last_card_of_hand(1, (0, 50, 0), leavers=(1,), goal=10).places is None


def test_the_last_player_to_remain_wins_at_once_and_the_first_to_leave_is_last():
    position = president("3o 4o | 5o | 6o | 7o", "0 3o", "2 leave", "0 leave")
    assert position.to_act == (1,)
    with pytest.raises(IllegalError, match="has left"):
        after(position, "2 leave")
    position = after(position, "3 leave")
    assert (position.places, position.scores) == ((3, 1, 4, 2), (0, 0, 0, 0))
    with pytest.raises(IllegalError, match="already over"):
        after(position, "1 5o")


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["4o 4c 4e 7c 2o | 5c"], "4c 4e 4o"),
        (["2c 2o | 5c"], "2c"),
        (["2o | 5c"], "2o"),
        (["3o 3c 4c | 4b 6o 6c 6e 7c 7e", "0 3o 3c"], "6c 6e"),
        (["3o 3c 4c | 2c 2o", "0 3o 3c"], "2o"),
        (["3o 3c 4c | 2c 1o", "0 3o 3c"], ""),
        ([*FIRST_HAND, SECOND_DEAL], "4o 6o"),
    ],
)
def test_the_plain_player_plays_and_gives_its_lowest(steps, expected):
    position = president(*steps)
    chosen = PRESIDENT.plain_move(position.view(position.to_act[0]))
    assert " ".join(sorted(chosen.get("cards", []))) == expected
