"""Each fact in a reason is checked by the real rules, and against the real cards."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from django.utils import translation

from games.bots.president.coach import advise
from games.bots.president.reasons import reason_for
from games.bots.president.sight import distinct
from games.bots.president.themes import THEMES, theme_of
from games.coach.sentences import ADVICE, explained
from games.rules.president import PRESIDENT
from games.rules.president.cards import RANK, without
from games.rules.seating import with_seat
from tests.bots.positions import Sitting
from tests.rules.random_options import tables_with_every_value

TABLES = [(4, {}), (3, {}), *tables_with_every_value(PRESIDENT, Random(5), least=12)]


class Truth:
    def __init__(self, position, seat, why):
        self.position, self.seat, self.why = position, seat, why
        self.hand, self.level = position.cards[seat], position.order.level
        self.unseen = sum((h for s, h in enumerate(position.cards) if s != seat), ())

    def height(self, cards):
        return max((self.level[card] for card in cards), default=-1)

    def answerers(self, cards):
        """The position at each rival's turn after this move, while they all pass."""
        move = {"type": "play", "cards": list(cards)} if cards else {"type": "pass"}
        position, _ = self.position.apply(move | {"seat": self.seat})
        while position.trick:
            yield position
            position, _ = position.apply({"type": "pass", "seat": position.turn})

    def plays_on(self, cards):
        """What some rival could play on it, whichever of the unseen cards they held."""
        for position in self.answerers(cards):
            size = len(position.cards[position.turn])
            pooled = replace(position, cards=with_seat(position.cards, position.turn, self.unseen))
            plays = (move.get("cards", ()) for move in pooled.legal(position.turn))
            yield from (play for play in plays if len(play) <= size)

    def beaters(self, cards):
        able = {card for play in self.plays_on(cards) for card in play}
        return sum(card in able for card in self.unseen)

    def sizes(self, cards):
        return [len(each.cards[each.turn]) for each in self.answerers(cards)]

    def whole_set(self, cards):
        return sorted(card for card in self.hand if self.level[card] == self.height(cards))

    def check(self):
        why, better, worse = self.why, self.why["better"], self.why["worse"]
        rest, case = without(self.hand, better), why["case"]
        if "beaters" in why:
            assert why["beaters"] == self.beaters(worse if case == "save_until_safe" else better)
        if "rest" in why:
            assert sorted(why["rest"]) == sorted(rest)
            assert len({RANK[card] for card in rest}) == 1
            assert len(rest) <= 4
        if "lowest" in why:
            assert sorted(why["lowest"]) == self.whole_set(self.hand[:1])
            assert set(why["lowest"]) <= set(without(self.hand, worse if "card" in why else better))
        if "set" in why:
            assert sorted(why["set"]) == self.whole_set(why["set"])
        if "held" in why:
            assert why["held"] == len(worse or self.position.top) in self.sizes(worse)
            assert any(len(play) == why["held"] for play in self.plays_on(worse))
        if self.position.options.get("revolution") and 4 in (len(better), len(worse)):
            assert theme_of(why) in ("go_out", "block", "shed", "other")
        assert CLAIMS[case](self, better, worse)


def part_of(cards, whole):
    return 0 < sum(card in whole for card in cards) < len(whole)


CLAIMS = {
    "other": lambda t, better, worse: True,
    "out_now": lambda t, better, worse: len(better) == len(t.hand),
    "out_next": lambda t, better, worse: not t.beaters(better),
    "out_likely": lambda t, better, worse: t.beaters(better) > 0,
    "block_with_set": lambda t, better, worse: len(better) > t.why["held"],
    "block_with_single": lambda t, better, worse: (len(better), t.why["held"]) == (1, 2),
    "block_high": lambda t, better, worse: t.beaters(better) < t.beaters(worse),
    "keep_top_card": lambda t, better, worse: t.why["card"] == t.position.order.top_card in worse,
    "take_lead": lambda t, better, worse: t.height(t.why["lowest"]) < t.height(better),
    "keep_set": lambda t, better, worse: part_of(worse, t.why["set"]) and len(t.why["set"]) <= 4,
    "split_set": lambda t, better, worse: part_of(better, t.why["set"]),
    "shed": lambda t, better, worse: not worse and t.why["left"] == len(t.hand) - len(better),
    "lead_low": lambda t, better, worse: not t.position.top and t.height(better) < t.height(worse),
    "cheaper": lambda t, better, worse: 0 <= t.height(better) < t.height(worse),
    "save_until_safe": lambda t, better, worse: not better and t.beaters(worse) > 0,
    "save_high": lambda t, better, worse: (
        t.why["lower"] == sum(t.level[card] < t.height(worse) for card in t.hand) > 0
    ),
    "way_back": lambda t, better, worse: (
        len(t.why["back"]) == len(better)
        and t.height(t.why["back"]) > t.height(better)
        and set(t.why["back"]) <= set(t.hand)
        and t.beaters(t.why["back"]) <= 2 * len(better)
    ),
    "worst_last": lambda t, better, worse: t.height(worse) == t.height(t.hand[:1]),
    "give_no_set": lambda t, better, worse: part_of(worse, t.why["set"]),
    "give_low": lambda t, better, worse: t.level[t.why["card"]] > t.height(t.why["low"]) >= 0,
}


def test_every_fact_holds_and_every_case_has_words_in_every_language():
    random, examples = Random(1), {}
    for seed, (seats, options) in enumerate(TABLES):
        for sitting in Sitting(seats, **options | {"hands": 2, "goal": None}).turns(seed):
            position, seat = sitting.position, sitting.seat
            pairs = list(permutations(distinct(position.legal(seat), position.order), 2))
            if position.unanswered_tributes or random.random() < 20 / sum(map(len, position.cards)):
                view, history = sitting.seen()
                for better, worse in random.sample(pairs, min(len(pairs), 4)):
                    why = reason_for(view, history, better, worse)
                    Truth(position, seat, why).check()
                    examples[why["case"]] = why
    assert (
        examples.keys()
        == CLAIMS.keys()
        == {c for cs in THEMES.values() for c in cs} - {"only_move"}
    )
    assert THEMES.keys() - ADVICE.keys() == {"other"}
    for why in examples.values():
        reasons = {
            translation.override(code)(explained)(why)["reason"] for code in ("en", "es", "ru")
        }
        assert len(reasons) == 3


@pytest.mark.parametrize(
    ("hands", "turns", "reason"),
    [
        (
            ["5c 5e 2o", "4c 3c 7c"],
            ["5c", "7c"],
            "Nobody can beat the two of golds, so you take the trick, "
            "and go out with the five of swords.",
        ),
        (["12c 4c", "5c 5e"], ["12c"], "It is the only move that you have."),
    ],
)
def test_a_hint_says_why(hands, turns, reason):
    hint = advise(*Sitting.typed(*hands).play(*turns).seen(), Random(1))
    assert explained(hint["why"])["reason"] == reason


def test_a_forced_win_is_told_of_the_better_move_by_name():
    why = {"case": "keep_set", "better": ["7c"], "worse": ["4c"], "set": ["4c", "4e"]}
    assert explained(why | {"forced": True})["reason"] == (
        "Playing the four of cups splits a pair of fours, which you could shed in one turn. "
        "After the seven of cups you are the next to go out, however the others play."
    )
