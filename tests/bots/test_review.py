from random import Random

import pytest

from games.bots.president.coach import has_choice
from games.bots.president.luck import judge_deal
from games.bots.president.mistakes import judge_move
from games.bots.review import Case
from games.rules.president import PRESIDENT
from games.rules.progress import Progress
from tests.bots.positions import Sitting


def case_of(sitting, seat=0):
    position = sitting.position
    return Case(
        game="president",
        options=position.options,
        seats=position.seats,
        log=sitting.log,
        seat=seat,
    )


def judged(sitting, cards):
    return judge_move(*sitting.seen(), {"type": "play", "cards": cards.split()}, Random(1))


def asked_about(sitting, seat=0):
    return [question.event["type"] for question in case_of(sitting, seat).questions()]


def test_only_deals_and_real_decisions_are_reviewed():
    sitting = Sitting.typed("4c 7c 7e 10c", "12c 5e 5c").play("4c", "12c", "", "5e", "10c")
    assert asked_about(sitting) == ["deal", "play", "play"]  # not the forced pass


def test_cards_that_differ_only_in_suit_are_no_decision():
    sitting = Sitting.typed("4c 4e 7c", "5c 5e 6c").play("7c", "", "4c 4e")
    assert asked_about(sitting, seat=1) == ["deal"]


def test_moves_made_by_the_clock_or_a_stand_in_are_not_the_players():
    timed_out = Sitting.typed("4c 7c", "5c 6c").play("4c")
    timed_out.log[-1]["timeout"] = True
    left = Sitting.typed("4c 7c", "5c", "6c").apply({"type": "leave", "seat": 0}).play("4c")
    assert asked_about(timed_out) == asked_about(left) == ["deal"]


def test_a_review_owes_nothing_to_cards_that_the_player_could_not_see():
    one = Sitting.typed("4c 7c 12c", "5c 6c", "1c 2c").play("7c")
    other = Sitting.typed("4c 7c 12c", "1c 2c", "5c 6c").play("7c")
    ([first], _), ([second], _) = (case_of(each).answers(1, 1) for each in (one, other))
    assert first | {"line": None} == second | {"line": None}  # that alone is of the real cards


def test_leading_low_into_a_last_card_is_a_mistake_and_the_better_lead_is_shown():
    sitting = Sitting.typed("4c 2o", "7e", "6c")
    finding = judged(sitting, "4c")
    assert finding["mistake"]
    assert finding["best_move"] == {"type": "play", "cards": ["2o"]}
    assert finding["points"] < 1
    assert finding["best_points"] == 2

    finding = judged(sitting, "2o")
    assert not finding["mistake"]
    assert finding["best_move"] == finding["move"]
    assert finding["points"] == finding["best_points"] == 2


def test_a_difference_inside_the_noise_is_no_mistake(monkeypatch):
    monkeypatch.setattr("games.bots.president.mistakes.WORLDS", 6)
    findings = []
    for sitting in Sitting(4, hands=1).turns(seed=1):
        view, history = sitting.seen()
        if has_choice(view):
            findings.append(judge_move(view, history, view["legal"][-1], Random(1)))
    noisy = [
        each for each in findings if 0.3 < each["best_points"] - each["points"] < each["margin"]
    ]
    assert noisy
    assert not any(each["mistake"] for each in noisy)


def test_a_review_ranks_cards_by_the_order_in_force():
    sitting = Sitting.typed("6o 6c 6e 6b 3c 2c", "7e", revolution=True, top_card="none").play(
        "6o 6c 6e 6b", ""
    )
    finding = judge_move(*sitting.seen(), {"type": "play", "cards": ["2c"]}, Random(1))
    assert finding["best_move"]["cards"] == ["3c"]


def test_a_solved_endgame_is_judged_exactly():
    losses = set()
    for seed in range(6):
        for sitting in Sitting(4, hands=1).turns(seed, PRESIDENT.plain_move):
            view, history = sitting.seen()
            if len(view["finished"]) == 2 and sum(view["counts"]) <= 8:
                findings = [judge_move(view, history, move, Random(1)) for move in view["legal"]]
                losses |= {(f["points"], f["best_points"], f["mistake"]) for f in findings}
    assert losses == {(0, 0, False), (-1, -1, False), (-1, 0, True)}


@pytest.mark.parametrize(
    ("hand", "sign", "percentiles"),
    [
        ("2o 2c 2e 1o 1c 1e 12o 12c 7c 7e", 1, range(95, 101)),
        ("3o 3c 4c 4e 5c 5e 6c 7c 10c 11c", -1, range(6)),
    ],
)
def test_a_deal_is_rated_against_other_deals(hand, sign, percentiles):
    rest = [card for card in PRESIDENT.start(4).pack if card not in hand.split()]
    view, history = Sitting.typed(hand, *(" ".join(rest[n::3]) for n in range(3))).seen(0)
    rating = judge_deal(view, history, history[0], Random(1))
    assert rating["luck"] * sign > 0.7
    assert rating["better_than"] in percentiles


def test_with_no_card_hidden_an_unsolved_position_is_still_not_taken_for_certain():
    def first_move_of_a_short_hand(seed):
        sitting = Sitting(2).until(lambda position: sum(map(len, position.cards)) < 22, seed)
        view, history = sitting.seen()
        return has_choice(view) and judge_move(view, history, view["legal"][0], Random(1))

    findings = filter(None, map(first_move_of_a_short_hand, range(12)))
    assert any(finding["margin"] > 0.2 for finding in findings)


def test_each_mistakes_line_starts_with_the_better_move_and_is_legal_with_the_real_cards():
    *_, sitting = Sitting(4, hands=2, revolution=True).turns(seed=4)
    findings, _ = case_of(sitting).answers(0, 1000)
    mistakes = [each for each in findings if each.get("mistake")]
    assert len(mistakes) > 2
    for each in mistakes:
        assert each["line"][0].items() >= (each["best_move"] | {"seat": 0}).items()
        assert each["best_move"] in each["good_moves"]
        assert each["move"] not in each["good_moves"]
        start = Progress(PRESIDENT.start(4, sitting.position.options))
        end = start.after_all([*sitting.log[: each["seq"] - 1], *each["line"]]).position
        assert 0 in end.finished or len(each["line"]) >= 120


def test_finding_the_move_where_the_obvious_one_loses_is_fine():
    finding = judged(Sitting.typed("4c 2o", "7e", "6c"), "2o")
    assert finding["gain"] >= 2
    assert finding["why"]["case"] == "out_next"
    assert "gain" not in judged(Sitting.typed("4c 4e 2o", "7e", "6c"), "4c 4e")
