import io
import json

import pytest

from games.records import parsing, replay_lines
from games.records.errors import RecordError
from tests.records.samples import outcome, played, replayed, typed

CLEAN = json.dumps(typed(), indent=2, ensure_ascii=False)
LINE = json.dumps(typed(), ensure_ascii=False)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def refusal(given):
    with pytest.raises(RecordError) as caught:
        replayed(given)
    return caught.value


def test_a_typed_position_gives_whose_turn_it_is():
    players, log, summary = outcome(CLEAN)
    assert players == ["José", "Даша"]
    assert [event["type"] for event in log] == ["deal", "play", "pass", "trick"]
    assert summary["legal"] == {"0": [{"type": "play", "cards": ["7c"]}]}
    assert summary["cards"] == [["7c"], ["5e", "2o"]]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\n\r\n"])
def test_any_unicode_encoding_and_line_end_reads_the_same(encoding, line_end):
    assert outcome(f"\n{CLEAN}\n".replace("\n", line_end).encode(encoding)) == outcome(CLEAN)


@pytest.mark.parametrize(
    ("clean", "as_typed"),
    [
        ('"3o"', '"3O"'),
        ('"3o"', '" 3 o "'),
        ('"3o"', '"3\N{CYRILLIC SMALL LETTER O}"'),
        ('"3o"', '"\N{FULLWIDTH DIGIT THREE}o\N{ZERO WIDTH SPACE}"'),
        ('"president"', '" President "'),
        ('"pass"', '"PASS"'),
        ('"events"', '"Events "'),
        ('"hands": 1', '"Hands": "1"'),
        ('"seat": 1', '"Seat": 1.0'),
        ("José", " Jose\N{COMBINING ACUTE ACCENT} "),
        ("  ", "\N{NO-BREAK SPACE}\t"),
        (CLEAN, f"```json\n{CLEAN}\n```\n"),
        (CLEAN, f"\ufeff\ufeff{CLEAN}\x1a"),
    ],
    ids=lambda text: text[:16],
)
def test_a_record_as_people_type_it_reads_the_same(clean, as_typed):
    assert clean in CLEAN
    assert outcome(CLEAN.replace(clean, as_typed)) == outcome(CLEAN)


def test_drunkard_reads_the_same_in_any_letter_case():
    text = json.dumps(played("drunkard", 2, {"pack": 54, "max_battles": 30}))
    shouted = text.upper().replace("TRUE", '"True"').replace("FALSE", '"False"')
    assert outcome(text.lower())[1:] == outcome(shouted)[1:] == outcome(text)[1:]


@pytest.mark.parametrize(
    ("clean", "broken", "message"),
    [
        ('"hands": 1', '"hands": 1,', "line 6, column 3: remove the comma"),
        ('"president",', '"president"', "line 4, column 3: a comma or a closing bracket"),
        ('"president"', "“president”", "line 3, column 11: use straight double quotes"),
        ('"president"', "president", "line 3, column 11: 'president,' is not JSON"),
        ('"president",', '"president", // mine', "line 3, column 24: JSON has no comments"),
        ('"president"', '"president', "line 3, column 22: a closing quote is missing"),
        ('"seat": 1', '"seat": 1,\n"seat": 0', "line 35: 'seat' is given twice"),
        ("\n  ]\n}", "", "the text stops before the record is complete"),
        (CLEAN, f"{LINE}\n{LINE}", "line 2, column 1: there is more after the end"),
        (CLEAN, " \n", "the text is empty"),
        (CLEAN, f"[{LINE}]", "a record is one JSON object"),
        ('"format": 1', '"format": 2', "'format' is 2, but only version 1"),
        ('"format": 1', '"format": true', "'format' is True"),
        ('"format": 1', '"format": 1, "rules": 2', "'rules' is 2"),
        ('"format": 1,', "", "the record has no 'format'"),
        ('"format": 1', f'"format": {"9" * 5000}', "a number has too many digits"),
        ('"options"', '"option"', "'option' is not known: did you mean 'options'?"),
        ('"hands": 1', '"hands": 1, "HANDS": 2', "'hands' is given twice"),
        ('"hands": 1', '"hands": 1.5', "hands must be a whole number from 1 to 30"),
        ('"president"', '"chess"', "the game must be one of: president, drunkard"),
        ('"José",', "", "President is for 2 to 10 players"),
        ("José", "\\u001b[2J", "the name of seat 0"),
        ("Даша", "\\ud800", "the name of seat 1"),
    ],
    ids=lambda text: text[:16],
)
def test_a_broken_record_is_refused_with_the_place_and_the_cause(clean, broken, message):
    error = refusal(CLEAN.replace(clean, broken))
    # From Python 3.13 on, the parser points at a trailing comma rather than past it.
    assert message in str(error).replace("line 5, column 15", "line 6, column 3")
    assert error.event is None


def test_a_legacy_encoding_is_not_guessed_at():
    error = refusal(CLEAN.replace("José", "Jose").encode("cp1251"))
    assert str(error).startswith("line 9: a character is not in a Unicode encoding")


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"type": "paly", "seat": 0, "cards": ["7c"]}, "did you mean 'play'?"),
        ({"type": "play", "seat": 0, "cards": ["70"]}, "seat 0 (José): '70' is not a card"),
        ({"type": "play", "seat": 0, "cards": ["1 2o"]}, "'1 2o' is not a card"),
        ({"type": "play", "seat": 0, "cards": "7c"}, "cards must be a list"),
        (
            {"type": "play", "seat": 1, "cards": ["5e"]},
            "it is the turn of seat 0 (José), not of seat 1 (Даша)",
        ),
        ({"type": "play", "seat": False, "cards": ["7c"]}, "the seat must be a number"),
        ({"seat": 0}, "an event must be an object with a 'type'"),
        ("pass", "an event must be an object"),
    ],
)
def test_a_bad_event_is_named_by_its_place_in_the_list(event, message):
    record = typed()
    record["events"] += [{"type": "comment", "text": "skipped, but counted"}, event]
    error = refusal(record)
    assert error.event == 5
    assert str(error).startswith("event 5: ")
    assert message in str(error)


def test_consequences_that_a_record_leaves_out_are_worked_out():
    record = typed()
    record["events"][2]["timeout"] = True
    assert replayed(record).log[2:] == [
        {"type": "pass", "seat": 1, "seq": 3, "timeout": True},
        {"type": "trick", "seat": 0, "seq": 4},
    ]


def test_a_false_result_is_refused_but_a_record_may_be_cut_short():
    record = played()
    record["result"]["scores"][0] += 1
    assert "the result's 'scores'" in str(refusal(record))
    assert replayed(record | {"events": record["events"][:9]}).progress.seq >= 9


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: " " * (parsing.MOST_CHARACTERS + 1), "at most 32000000 characters"),
        (lambda: "[" + "[]," * parsing.MOST_VALUES, "at most 3000000 values"),
        (lambda: typed(events=[0] * (parsing.MOST_EVENTS + 1)), "at most 300000 events"),
        (lambda: "[" * 200_000, "at most 16 deep"),
        (lambda: typed(note=json.loads("[" * 16 + "]" * 16)), "at most 16 deep"),
    ],
)
def test_a_record_beyond_a_limit_is_refused(make, message):
    assert message in str(refusal(make()))


def test_nesting_at_the_limit_is_read():
    assert outcome(typed(note=json.loads("[" * 15 + "]" * 15))) == outcome(CLEAN)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_json_lines_go_on_after_a_bad_line_and_name_it(encoding):
    illegal = LINE.replace('"seat": 1', '"seat": 0')
    text = "\r\n".join([LINE, "", "{oops}", illegal, " ", LINE])
    first, second, third, fourth = replay_lines(io.BytesIO(text.encode(encoding)))
    assert first.log == fourth.log == replayed(CLEAN).log
    assert str(second).startswith("line 3, column 2: ")
    assert (third.event, str(third)[:17]) == (3, "line 4: event 3: ")


def test_an_overlong_line_does_not_spill_into_the_next(monkeypatch):
    monkeypatch.setattr("games.records.parsing.MOST_CHARACTERS", 400)
    long, padded, good = replay_lines(io.BytesIO(f"{'x' * 999}\n{' ' * 999}x\n{LINE}".encode()))
    assert str(long) == "line 1: a record may have at most 400 characters"
    assert str(padded) == "line 2: a record may have at most 400 characters"
    assert good.log == replayed(LINE).log


def test_one_spread_out_record_in_a_jsonl_file_gets_one_message():
    [error] = replay_lines(io.BytesIO(CLEAN.encode()))
    assert "each record on one line" in str(error)


SPREAD_OUT = """{"format": 1, "note": {"events": ["\\"events\\": [,", 1]},
 "game": "president",
 "options": {"hands": 1},
 "players": ["Ana", "Boris"],
 "Events": [
   {"type": "deal", "cards": [["3o", "7c"],
                              ["5e", "2o"]]},

   {"type": "play", "seat": 0, "cards": ["3o"]},
   {"type": "pass", "seat": 1}],
 "result": {"scores": [0, 0]}}"""


@pytest.mark.parametrize(
    ("right", "wrong", "start"),
    [
        ('"format": 1', '"format": 7', "line 1: 'format' is 7"),
        ('"president"', '"chess"', "line 2: "),
        ('"hands": 1', '"hands": -1', "line 3: "),
        ('"options"', '"option"', "line 3: 'option' is not known"),
        (', "Boris"', "", "line 4: President is for 2 to 10 players"),
        ('"2o"', '"2x"', "line 6: event 1: "),
        ('["3o"]}', '["5e"]}', "line 9: event 2: seat 0 (Ana): 5e is not in the hand"),
        ('{"type": "pass", "seat": 1}', "7", "line 10: event 3: an event must be an object"),
        ("[0, 0]", "[0]", "line 11: the result's 'scores'"),
    ],
)
def test_an_error_names_its_line(right, wrong, start):
    assert replayed(SPREAD_OUT).progress.seq == 4
    assert str(refusal(SPREAD_OUT.replace(right, wrong))).startswith(start)
