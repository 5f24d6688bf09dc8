"""Every input gives a replay or a `RecordError`, and either can be printed."""

import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from games.records import replay_file, replay_lines, report
from games.records.errors import RecordError
from games.records.writing import as_line
from tests.records.samples import played, typed

SEEDS = [
    json.dumps(record)
    for record in (
        typed(),
        played("president", 2, {"hands": 2}),
        played("drunkard", 3, {"max_battles": 6}),
    )
]
WORDS = ["deal", "play", "give", "pass", "flip", "leave", "cancel", "3o", "2O", "AS", "0", "\ud800"]
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 4)
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["type", "seat", "cards", "hands"]), inner, max_size=3)
    ),
    max_leaves=6,
)


def survive(data):
    try:
        outcomes = [replay_file(io.BytesIO(data))]
    except RecordError as error:
        outcomes = [error]
    outcomes += replay_lines(io.BytesIO(data))
    assert len(outcomes) >= 2
    for outcome in outcomes:
        if isinstance(outcome, RecordError):
            assert 0 < len(str(outcome).encode()) < 600
        else:
            assert as_line([report.summary(outcome), outcome.log]).encode()
            assert all(str(line).encode() for line in report.story(outcome))


@given(st.binary(max_size=40) | st.text('{}[]",:\\ \n0e-`\ufeff', max_size=30).map(str.encode))
def test_any_bytes(data):
    survive(data)


@settings(max_examples=100)
@given(st.sampled_from(SEEDS), st.sampled_from(["utf-8", "utf-16"]), st.data())
def test_a_record_with_bytes_damaged(seed, encoding, data):
    damaged = bytearray(seed.encode(encoding))
    at = data.draw(st.integers(0, len(damaged)))
    damaged[at : at + data.draw(st.integers(0, 9))] = data.draw(st.binary(max_size=3))
    survive(bytes(damaged))


@settings(max_examples=250)
@given(st.sampled_from(SEEDS), values, st.data())
def test_a_record_with_any_value_in_any_place(seed, value, data):
    record = parent = json.loads(seed)
    while True:
        key = data.draw(
            st.sampled_from(list(parent) if type(parent) is dict else range(len(parent)))
        )
        if (
            not isinstance(parent[key], list | dict)
            or not parent[key]
            or not data.draw(st.integers(0, 3))
        ):
            break
        parent = parent[key]
    parent[key] = value
    survive(json.dumps(record).encode())
