from functools import partial

import pytest
from django.db import IntegrityError, transaction

from games.matches import log, moves, visibility
from games.matches.commands import perform, perform_all
from games.matches.models import AppendOnlyError, LoggedEvent, Match
from games.rules.errors import IllegalError, MalformedError
from games.site import broadcast
from games.site.refusals import ConflictError, ForbiddenError, NotFoundError
from tests.play import at_once, fresh, in_exchange, logged, person, play_until, send, start_match

pytestmark = pytest.mark.django_db


def first_choice(table, number=None):
    number = min(table.progress.turns) if number is None else number
    return number, table.position.legal(number)[0]


def test_a_move_sent_twice_makes_one_event_and_another_move_is_a_conflict():
    table = start_match()
    number, move = first_choice(table)
    assert send(table, number, move).progress == send(table, number, move).progress
    with pytest.raises(ConflictError, match="already been played"):
        send(table, number, table.position.legal(number)[-1])
    assert len(logged(table, "play")) == 1


def test_a_retry_is_known_with_its_cards_in_any_order_even_after_the_finish():
    table = play_until(start_match(), in_exchange)
    number, gift = first_choice(table)
    final = play_until(send(table, number, gift))
    retried = send(table, number, {"type": "give", "cards": gift["cards"][::-1]})
    assert (retried.match.status, retried.match.seq) == ("finished", final.match.seq)


def test_a_retry_does_not_take_the_same_seats_next_turn():
    table = start_match("drunkard", people=1, bots=["plain"])
    number, flip = first_choice(table)
    once = send(table, number, flip)
    assert send(table, number, flip).match.seq == once.match.seq


def test_a_move_needs_a_turn_that_was_open_in_its_view():
    table = start_match("drunkard")
    with pytest.raises(ConflictError, match="not your turn"):
        send(table, 1, {"type": "flip"})
    with pytest.raises(ConflictError, match="beyond the last event"):
        send(table, 0, {"type": "flip"}, seq=2)
    later = send(table, 0, {"type": "flip"})
    with pytest.raises(ConflictError, match="moved on"):
        send(table, 1, {"type": "flip"})
    send(later, 1, {"type": "flip"})
    with pytest.raises(ConflictError):  # it made that very move, but not from that view
        send(table, 1, {"type": "flip"})


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"seq": None}, MalformedError),
        ({"seq": True}, MalformedError),
        ({"type": "leave"}, MalformedError),
        ({"type": "deal"}, MalformedError),
        ({"cards": "3o"}, MalformedError),
        ({"cards": []}, IllegalError),
        ({"type": "pass", "cards": None}, IllegalError),
    ],
)
def test_a_refused_move_changes_nothing(change, refusal):
    table = start_match(turn_seconds=600)
    number, move = first_choice(table)
    body = {**move, "seq": 1, **change}
    with pytest.raises(refusal):
        perform(table.match.pk, partial(moves.move, user=table.seats[number].user, body=body))
    assert (fresh(table).match.revision, fresh(table).match.seq) == (table.match.revision, 1)


def test_a_move_cannot_bring_its_own_seat_or_marks():
    table = start_match("drunkard")
    send(table, 0, {"type": "flip", "seat": 1, "timeout": True})
    [flip] = logged(table, "flip")
    assert flip["seat"] == 0
    assert "timeout" not in flip


def test_a_stranger_cannot_move_and_a_missing_match_is_not_found():
    command = partial(moves.move, user=person("juan"), body={"seq": 1, "type": "flip"})
    with pytest.raises(ForbiddenError):
        perform(start_match("drunkard").match.pk, command)
    with pytest.raises(NotFoundError):
        perform("no\0such", command)


def test_the_next_deal_comes_with_the_last_move_of_a_hand():
    table = play_until(start_match(), lambda table: table.position.posts)
    assert [new.data["type"] for new in table.new_events[-4:]] == [
        "out",
        "score",
        "deal",
        "tribute",
    ]
    assert fresh(table).position.to_act == (table.position.posts[0],)


def test_moves_that_share_a_commit_are_judged_one_by_one():
    one, other = start_match("drunkard"), start_match("drunkard")

    def flip(table, number):
        body = {"seq": 1, "type": "flip"}
        return table.match.pk, partial(moves.move, user=table.seats[number].user, body=body)

    outcomes = perform_all([flip(one, 0), flip(other, 1), flip(one, 0), flip(other, 0)])
    assert [isinstance(each, ConflictError) for each in outcomes] == [False, True, False, False]
    assert (len(logged(one, "flip")), len(logged(other, "flip"))) == (1, 1)


def test_a_late_move_costs_no_more_queries_than_the_first(django_assert_max_num_queries):
    table = start_match(people=4, turn_seconds=600, options={"hands": 9})
    for each in (table, None):
        each = each or play_until(table, lambda table: table.progress.seq > 300)
        with django_assert_max_num_queries(9):
            send(each, *first_choice(each))


@pytest.mark.parametrize("game", ["president", "drunkard"])
def test_every_view_is_the_same_without_the_cached_state(game):
    table = play_until(start_match(game, people=4), lambda table: table.progress.seq > 70)
    Match.objects.update(state="")
    for viewer in (0, 1, 2, 3, None):
        assert visibility.view_for(fresh(table), viewer) == visibility.view_for(table, viewer)
    assert play_until(table).match.status == "finished"


def test_the_log_can_only_grow():
    table = start_match()
    event = LoggedEvent.objects.get()
    for change in (
        event.save,
        event.delete,
        table.match.events.all().delete,
        table.match.events.update,
    ):
        with pytest.raises(AppendOnlyError):
            change()
    with pytest.raises(IntegrityError), transaction.atomic():
        LoggedEvent.objects.create(match=table.match, seq=1, at=event.at, data={})


@pytest.mark.django_db(transaction=True)
def test_the_same_move_from_several_threads_makes_one_event():
    table = start_match()
    outcomes = at_once(*[partial(send, table, *first_choice(table))] * 4)
    assert len({outcome.match.seq for outcome in outcomes}) == len(logged(table, "play")) == 1


@pytest.mark.django_db(transaction=True)
def test_two_gifts_sent_together_both_land():
    table = play_until(start_match(people=4), in_exchange)
    at_once(*(partial(send, table, *first_choice(table, seat)) for seat in table.progress.turns))
    assert len(logged(table, "give")) == 2
    assert fresh(table).progress == log.replayed(fresh(table).match)


@pytest.mark.django_db(transaction=True)
def test_a_push_follows_the_commit_and_its_failure_is_not_the_moves(monkeypatch):
    table, seen_elsewhere = start_match(), []

    def publish(messages):
        seen_elsewhere.extend(at_once(LoggedEvent.objects.count))
        raise ConnectionError

    monkeypatch.setattr(broadcast, "publish", publish)
    assert [send(table, *first_choice(table)).match.seq] == seen_elsewhere
