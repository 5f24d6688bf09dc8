import pytest

from games.ladders.models import RatingChange
from games.matches.models import Match
from games.matches.record import record_of
from games.matches.verify import Verdict, verify
from games.matches.visibility import view_for
from games.replays import practice
from games.replays.practice import play_on
from games.rules.errors import RefusalError
from games.rules.progress import Progress
from tests.play import fresh, person, play_until
from tests.records.samples import played, replayed, typed

pytestmark = pytest.mark.django_db


def practise(record, at, seat=0):
    replay = replayed(record)
    game, start = replay.record.game, replay.record.start
    return fresh(play_on(person("ana"), game, start, replay.log[:at], seat=seat, level="plain"))


def seq_of(record, kind):
    return next(event["seq"] for event in record["events"] if event["type"] == kind)


@pytest.mark.parametrize("kind", ["deal", "play", "trick", "tribute", "give"])
def test_practice_begins_at_the_very_position_in_the_chosen_seat(kind):
    record = played()
    at = seq_of(record, kind)
    table = practise(record, at, seat=2)
    assert table.progress == Progress(replayed(record).record.start).after_all(
        record["events"][:at]
    )
    assert [seat.name for seat in table.seats] == ["Bot 1", "Bot 2", "ana", "Bot 3"]


def test_it_is_marked_private_and_unrated_and_its_record_has_no_proof():
    table = practise(played(), 30)
    view = view_for(table, 0)
    assert [view[key] for key in ("practice", "private", "rated", "commitment")] == [
        True,
        True,
        False,
        None,
    ]
    record = record_of(play_until(table))
    assert record["practice"] is True
    assert "shuffle" not in record
    assert replayed(record).progress.position.over
    assert verify(table.match.pk) == Verdict()
    assert not RatingChange.objects.exists()


def test_between_hands_the_next_deal_is_a_new_one():
    record = played()
    table = practise(record, seq_of(record, "score"))
    original = replayed(record | {"events": record["events"][: seq_of(record, "tribute")]})
    assert table.progress.deals == 2
    assert table.position.cards != original.progress.position.cards


@pytest.mark.parametrize("at", [0, 3])
def test_a_typed_position_can_be_played_to_the_end(at):
    assert play_until(practise(typed(options={"hands": 2}), at)).position.over


def test_the_chosen_seat_plays_again_though_it_had_left_and_other_leavers_stay_left():
    table = practise(played(leaves={5: 1, 9: 3}), 20, seat=1)
    assert table.position.leavers == (3,)
    assert [seat.left for seat in table.seats] == [False, False, False, True]


def test_a_return_that_would_have_ended_the_match_is_refused():
    hand = [
        {"type": "deal", "cards": [["3o"], ["4o"], ["5o"], ["6o"], ["7o"], ["10o"]]},
        *({"type": "play", "seat": seat, "cards": [f"{seat + 3}o"]} for seat in range(5)),
    ]
    # With the first two gone, the middle places tie for the best score, so a second hand is dealt.
    leaves = [{"type": "leave", "seat": seat} for seat in (0, 1)]
    again = {"type": "deal", "cards": [[f"{rank}o", f"{rank}c"] for rank in range(1, 7)]}
    record = typed(players=list("abcdef"), events=[*leaves, *hand, again])
    with pytest.raises(RefusalError, match="would have ended earlier"):
        practise(record, at=None, seat=0)


@pytest.mark.parametrize(
    ("record", "at", "seat", "message"),
    [
        (played(), None, 0, "the match is over at this position"),
        (played(), 5, 4, "the seat must be a number from 0 to 3"),
        (played("drunkard", 2, {"max_battles": 5}), 3, 0, "no decisions"),
    ],
)
def test_a_refusal_leaves_no_match_behind(record, at, seat, message):
    with pytest.raises(RefusalError, match=message):
        practise(record, at, seat)
    assert not Match.objects.exists()


def test_the_last_hand_of_a_long_match_at_the_largest_table_can_be_practised():
    record = played("president", 10, {"hands": 30, "pack": 48}, at_random=True)
    at = max(event["seq"] for event in record["events"] if event["type"] == "give")
    assert at > 10_000
    table = practise(record, at)
    assert (table.progress.seq, table.position.hand_number) == (at, 30)


def test_a_log_too_long_to_copy_under_the_lock_is_refused(monkeypatch):
    monkeypatch.setattr(practice, "MOST_EVENTS_COPIED", 20)
    with pytest.raises(RefusalError, match="too far into the match"):
        practise(played(), 60)
    assert not Match.objects.exists()
    assert practise(played(), 20).in_play
