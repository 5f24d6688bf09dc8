import pytest

from games.matches import orders, pushes, visibility
from games.matches.jobs import Bots, visit_due_matches
from games.rules.errors import IllegalError
from tests.play import act, fresh, logged, plain_turn, play_until, send, start_match

pytestmark = pytest.mark.django_db

DAY = 86400


def give(table, number, **given):
    return act(table, number, orders.give_orders, given=given)


def test_an_orders_move_comes_with_the_move_before_it_and_looks_like_any_other():
    table = start_match(people=3)
    [leader] = table.progress.turns
    table = plain_turn(give(table, (leader + 1) % 3, trick="pass"))
    assert table.new_events[1].data == {"type": "pass", "seat": (leader + 1) % 3}


def test_orders_are_private_and_revocable():
    before = start_match()
    table = give(before, 0, pass_when_stuck=True)
    assert visibility.view_for(table, 0)["orders"] == {"pass_when_stuck": True}
    for viewer in (1, None):
        assert visibility.view_for(table, viewer) == visibility.view_for(before, viewer)
    assert visibility.view_for(give(table, 0), 0)["orders"] == {}


def test_only_its_owner_can_tell_the_moves_of_a_plan_or_what_it_holds(time):
    table = start_match(people=3, turn_seconds=DAY)
    [leader] = table.progress.turns
    planner = (leader + 1) % 3
    hand = list(table.position.cards[planner])
    pushed = [
        pushes.of(give(table, planner, **given))["frames"]
        for given in ({"trick": "pass"}, {"answer_with": hand, "leads": [hand[:1]]})
    ]
    differing = [viewer for viewer in pushed[0] if pushed[0][viewer] != pushed[1][viewer]]
    assert differing == [pushes.Viewer(table.seats[planner].user_id).key]

    table = send(table, leader, {"type": "play", "cards": ["3o"]})
    answer = table.new_events[1]
    assert answer.data.keys() == {"type", "seat", "cards"}
    views = {n: visibility.view_for(fresh(table), n) for n in (planner, leader, None)}
    assert [view["ordered_moves"][:1] for view in views.values()] == [[answer.seq], [], []]
    assert answer.data["cards"][0] not in views[planner]["orders"]["answer_with"]


def test_a_refused_plan_leaves_the_orders_as_they_were():
    table = start_match(turn_seconds=DAY)
    with pytest.raises(IllegalError):
        give(table, 0, answer_with=[table.position.cards[1][0]])
    kept = visibility.view_for(fresh(table), 0)["orders"]
    assert kept == {"pass_when_stuck": True, "go_out": True}


def test_by_correspondence_nobody_is_called_back_only_to_pass():
    table = start_match(people=4, turn_seconds=DAY, options={"hands": 1})
    while table.in_play:
        assert table.position.legal(min(table.progress.turns)) != [{"type": "pass"}]
        table = plain_turn(table)
    assert logged(table, "pass")


def test_by_correspondence_one_visit_flips_for_25_battles():
    table = start_match("drunkard", turn_seconds=DAY, options={"pack": 52})
    table = send(send(table, 0, {"type": "flip"}), 1, {"type": "flip"})
    assert (table.position.battles, table.position.over) == (25, False)


def test_with_everyone_flipping_to_the_end_the_worker_finishes_in_batches(monkeypatch):
    monkeypatch.setattr(orders, "MOVES_PER_BATCH", 7)
    table = give(
        give(start_match("drunkard", options={"max_battles": 30}), 1, flip="end"), 0, flip="end"
    )
    assert len(logged(table, "flip")) == 7
    while visit_due_matches():
        pass
    match = fresh(table).match
    assert (match.status, match.due_at) == ("finished", None)


def test_a_bot_flips_at_once_but_takes_its_time_over_a_choice(time):
    flipping = start_match("drunkard", people=1, bots=["plain"])
    assert flipping.seats[min(flipping.progress.turns)].has_person
    flipping = plain_turn(flipping)  # the bot has now had a turn, whichever seat it drew
    assert {flip["seat"] for flip in logged(flipping, "flip")} == {0, 1}
    assert flipping.seats[min(flipping.progress.turns)].has_person
    table = start_match(people=1, bots=["plain"], turn_seconds=30)
    table = play_until(table, lambda table: table.seats[min(table.progress.turns)].bot)
    Bots().move()
    assert fresh(table).match.seq == table.match.seq
    time.passes(seconds=2)
    Bots().move()
    assert fresh(table).match.seq > table.match.seq


def test_where_the_worst_cards_go_back_the_site_gives_them_with_the_deal():
    table = start_match(people=4, options={"give_back": "worst"})
    while table.progress.deals < 2:
        table = plain_turn(table)
    kinds = [new.data["type"] for new in table.new_events]
    assert kinds[-5:] == ["deal", "tribute", "tribute", "give", "give"]


def test_a_worker_that_comes_late_to_the_next_batch_costs_nobody_a_turn(time, monkeypatch):
    monkeypatch.setattr(orders, "MOVES_PER_BATCH", 2)
    table = give(give(start_match("drunkard", turn_seconds=30), 1, flip="end"), 0, flip="end")
    time.passes(minutes=5)
    visit_due_matches()
    assert [flip.get("timeout") for flip in logged(table, "flip")] == [None] * 4
    assert [seat.misses for seat in fresh(table).seats] == [0, 0]
