"""What must hold of any game, in random matches with random house rules."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import GAMES
from games.rules.errors import RuleError
from games.rules.events import same_move
from games.rules.progress import Progress
from games.rules.shuffle import Shuffle
from tests.rules.random_options import random_options
from tests.third_game.rules import SHOWDOWN

MOST_STEPS = 50_000
AIMS = (None, -1, 0, 1, 99, "1", "no card")

pytestmark = pytest.mark.parametrize("game", [*GAMES.values(), SHOWDOWN], ids=[*GAMES, "third"])


def random_match(game, seed):
    """Each (progress, the events that led to it) of a match that people sometimes leave."""
    random = Random(seed)
    chosen = random_options(game, random)
    progress = Progress(game.start(random.choice(game.seats), chosen))
    for _ in range(MOST_STEPS):
        position = progress.position
        if position.over:
            return
        if position.deal_is_due:
            event = position.deal_from(Shuffle(random.randbytes(32)), 1)
        elif random.random() < 0.005:
            event = {"type": "leave", "seat": random.choice(position.contenders)}
        else:
            seat = random.choice(position.to_act)
            event = {**random.choice(position.legal(seat)), "seat": seat}
        progress, events = progress.after(event)
        yield progress, events
    pytest.fail("the match did not end")


def some_positions(game, seed):
    steps = [progress.position for progress, _ in random_match(game, seed)]
    rare = [position for position in steps if len(position.to_act) > 1]
    return Random(seed).sample(steps, min(len(steps), 8)) + rare[:1]


def over_random_matches(test):
    return settings(max_examples=25)(given(seed=st.integers(0, 2**32))(test))


@over_random_matches
def test_cards_are_conserved(game, seed):
    for progress, events in random_match(game, seed):
        position = progress.position
        for event in events:
            if event["type"] == "deal":
                spent = []
            elif event["type"] == "play":
                spent += event["cards"]
            elif event["type"] == "battle" and event["winner"] is None:
                spent += [card for cards in event["laid"] for card in cards]
        held = [card for cards in position.cards for card in cards]
        at_stake = [card for lay in getattr(position, "table", ()) for card in lay.cards]
        assert Counter([*held, *at_stake, *spent, *position.stock]) == Counter(position.pack)


@over_random_matches
def test_the_match_ends_with_a_place_for_everyone(game, seed):
    *_, (progress, events) = random_match(game, seed)
    places = progress.position.places
    assert events[-1] == {"type": "end", "places": list(places), "seq": progress.seq}
    assert all(place == 1 + sum(other < place for other in places) for place in places)
    assert progress.turns == {}


@over_random_matches
def test_listed_moves_are_accepted_and_all_others_refused(game, seed):
    random = Random(seed)
    for position in some_positions(game, seed):
        for seat in {*position.to_act, random.randrange(position.seats)}:
            legal, hand = position.legal(seat), position.cards[seat]
            runs = [hand[start : start + size] for start in range(len(hand)) for size in range(6)]
            sets = [*random.sample(runs, min(len(runs), 30)), hand[:1] * 2, position.pack[:1]]
            others = [{"type": kind, "cards": list(s)} for s in sets for kind in ("play", "give")]
            others += [
                move | {"target": at} for move in legal[:1] if "target" in move for at in AIMS
            ]
            for move in [*legal[:40], *others, {"type": "pass"}, {"type": "flip"}]:
                try:
                    accepted = bool(position.apply({**move, "seat": seat}))
                except RuleError:
                    accepted = False
                assert accepted == any(same_move(move, each) for each in legal), move


@over_random_matches
def test_state_survives_a_round_trip_and_equals_the_replay_of_its_events(game, seed):
    log = []
    for progress, events in random_match(game, seed):
        log += events
        assert Progress.from_json(game.position, progress.to_json()) == progress
    start = game.start(progress.position.seats, progress.position.options)
    assert Progress(start).after_all(log) == progress
    assert [event["seq"] for event in log] == list(range(1, len(log) + 1))


@over_random_matches
def test_a_view_does_not_change_when_unseen_cards_are_rearranged(game, seed):
    random = Random(seed)
    for position in some_positions(game, seed):
        for viewer in [None, *range(position.seats)]:
            other = rearranged(position, viewer, random)
            assert other.view(viewer) == position.view(viewer)


@over_random_matches
def test_nobody_is_told_the_order_of_the_stock(game, seed):
    progress, [deal, *_] = next(random_match(game, seed))
    assert deal.get("stock", []) == list(progress.position.stock)
    for viewer in [None, *range(progress.position.seats)]:
        assert "stock" not in game.seen_by(deal, viewer)


def rearranged(position, viewer, random):
    """The same position, but for every card that `viewer` cannot see."""

    def others(cards):
        return tuple(random.sample(position.pack, len(cards)))

    own = viewer if position.view(viewer)["hand"] is not None else None
    changes = {"cards": tuple(c if s == own else others(c) for s, c in enumerate(position.cards))}
    changes["stock"] = others(position.stock)
    if hasattr(position, "table"):
        changes["table"] = tuple(lay._replace(down=others(lay.down)) for lay in position.table)
    if hasattr(position, "exchange"):
        changes["exchange"] = tuple(
            each if viewer in (each.seat, each.to) else each._replace(cards=others(each.cards))
            for each in position.exchange
        )
    return replace(position, **changes)


@over_random_matches
def test_the_plain_move_is_legal_and_every_event_has_words(game, seed):
    for progress, events in random_match(game, seed):
        position = progress.position
        for seat in position.to_act:
            chosen = game.plain_move(position.view(seat))
            assert any(same_move(chosen, each) for each in position.legal(seat))
        for event in events:
            assert "None" not in str(game.narrate(event, "abcdefghij"[: position.seats]))
