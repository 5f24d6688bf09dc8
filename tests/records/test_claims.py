"""Whatever a record states is what its moves give, or it is refused."""

import json
from pathlib import Path

import pytest

from games.records import RecordError
from tests.records.samples import played, replayed, typed

GOLDEN = sorted((Path(__file__).parents[1] / "golden").glob("*.json"))


def refusal(record):
    with pytest.raises(RecordError) as caught:
        replayed(record)
    return caught.value


def first(record, kind):
    return next(event for event in record["events"] if event["type"] == kind)


def warnings(record):
    return [str(warning) for warning in replayed(record).warnings]


def other_than(value):
    if isinstance(value, list):
        return [*value, 0]
    return not value if isinstance(value, bool) else 99


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_every_field_of_every_kind_of_event_is_compared(path):
    record = json.loads(path.read_text())
    replay = replayed(record)
    start, events = replay.record.start, record["events"]
    assert not replay.warnings
    for kind in {event["type"] for event in events}:
        assert start.is_driving(kind) or kind in (*start.consequences, "end")
        event = first(record, kind)
        for key in event.keys() - {"type"}:
            false = [*events[: event["seq"] - 1], event | {key: other_than(event[key])}]
            if key == "seq":
                false[-1]["seq"] = 0
            assert refusal(record | {"events": false}).event == event["seq"], (kind, key)


def test_the_first_difference_is_named_with_the_players():
    record = played("drunkard", 2, {"max_battles": 3})
    battle, end = first(record, "battle"), first(record, "end")
    end["places"], true = [2, 2], battle["winner"]
    battle["winner"] = 1 - true
    names = record["players"]
    assert str(refusal(record)) == (
        f"event {battle['seq']}: 'winner' of 'battle' is {1 - true} ({names[1 - true]}),"
        f" but the moves give {true} ({names[true]})"
    )


@pytest.mark.parametrize("kind", ["trick", "score", "end"])
def test_a_consequence_that_did_not_follow_or_is_told_twice_is_refused(kind):
    record = typed()
    record["events"] += [{"type": "trick"}, {"type": kind}]
    assert f"event 5: the record has '{kind}' here" in str(refusal(record))


def test_a_record_may_leave_out_any_consequence_and_number_its_own_list():
    record = played()
    kept = [event for event in record["events"] if event["type"] not in ("trick", "out")]
    renumbered = [event | {"seq": seq} for seq, event in enumerate(kept, start=1)]
    for events in (kept, renumbered):
        assert replayed(record | {"events": events}).log == record["events"]


@pytest.mark.parametrize(
    "result", [{"places": [9, 9]}, {"places": [2, 2]}, {"places": [1]}, {"scores": "many"}]
)
def test_a_record_cut_short_cannot_state_an_impossible_result(result):
    assert "which this match cannot come to" in str(refusal(typed(result=result)))


def test_what_is_skipped_is_named():
    record = typed(note="mine", result={"places": [1, 2], "prize": 5})
    record["events"][1] |= {"mood": "bold", "timeout": False, "at": "2027-01-01T00:00:00Z"}
    record["events"].insert(2, {"type": "comment"})
    assert warnings(record) == [
        "events of an unknown type were skipped: 'comment'",
        "keys that mean nothing here were skipped: 'note', 'play.mood', 'result.prize'",
        "the 'result' was skipped: the events stop before the match is over",
    ]
    assert warnings(typed()) == []


def test_a_skipped_move_is_named_when_its_consequence_is_refused():
    record = typed()
    record["events"][2:] = [{"type": "passer la main", "seat": 1}, {"type": "trick"}]
    assert "(skipped: 'passer la main')" in str(refusal(record))
