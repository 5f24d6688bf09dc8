import re
from pathlib import Path

import pytest

from games.records.errors import RecordError
from games.records.report import summary
from games.rules import GAMES
from tests.records.samples import deals_of, played, replayed, swap_two_cards

PAGE = Path(__file__).parents[2] / "docs/programmers/shuffle.md"
TABLES = [
    ("president", 4, None),
    ("president", 6, None),
    ("president", 7, {"hands": 8}),
    *(("drunkard", 3, {"pack": pack, "max_battles": 1}) for pack in (32, 36, 52, 54)),
]


def documented_checker():
    """The program on the page, which imports nothing of ours."""
    [source] = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)
    assert "games" not in source
    exec(source, program := {"__name__": "checker"})
    return program


def change_deal(record):
    swap_two_cards(deals_of(record)[1])


def change_secret(record):
    record["shuffle"]["secret"] = "00" * 32


def drop_seed(record):
    record["shuffle"]["seeds"].pop()


def reorder_seeds(record):
    record["shuffle"]["seeds"].reverse()


def change_seats(record):
    record["shuffle"]["joined"].reverse()


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_an_honest_record_passes_our_check_and_the_documented_one(game, seats, options):
    record, checker = played(game, seats, options), documented_checker()
    assert summary(replayed(record))["deals_proved"] == len(deals_of(record))
    assert checker["check"](record) is None
    assert checker["pack_of"](record) == sorted(GAMES[game].start(seats, options).pack)


@pytest.mark.parametrize(
    ("tamper", "ours", "documented"),
    [
        (change_deal, "deal 2 is not what the shuffle gives", "deal 2"),
        (change_secret, "its secret does not give its commitment", "the commitment"),
        (drop_seed, "deal 1 is not", "deal 1"),
        (reorder_seeds, "deal 1 is not", "deal 1"),
        (change_seats, "the seats are not", "the seats"),
    ],
)
def test_a_tampered_record_fails_both_checks_at_the_same_place(tamper, ours, documented):
    tamper(record := played())
    with pytest.raises(RecordError, match=ours):
        replayed(record)
    assert documented_checker()["check"](record) == documented


def test_a_changed_deal_is_blamed_rather_than_the_move_that_it_made_illegal():
    change_deal(record := played())
    with pytest.raises(RecordError) as caught:
        replayed(record)
    assert caught.value.event == deals_of(record)[1]["seq"]


def test_the_worked_example_on_the_page_is_true():
    checker, page = documented_checker(), PAGE.read_text()
    key = checker["sha256"](bytes(32) + b"\x01" * 32).digest()
    pack = checker["pack_of"]({"game": "president", "options": {"pack": 40, "packs": 1}})
    assert checker["sha256"](bytes(32)).hexdigest() in page
    assert key.hex() in page
    assert f"`{checker['shuffled'](key, 'seats', [0, 1, 2, 3])}`" in page
    assert f"`{' '.join(checker['shuffled'](key, 1, pack)[:8])}`" in page


@pytest.mark.parametrize(
    "change", [{"secret": "abc"}, {"seeds": None}, {"seeds": [7]}, {"joined": [0, 0, 1, 2]}]
)
def test_a_malformed_proof_is_an_error_and_is_not_skipped(change):
    record = played()
    record["shuffle"] |= change
    with pytest.raises(RecordError, match="the proof"):
        replayed(record)
