import pytest
from jsonschema import Draft202012Validator

from games.records.errors import RecordError
from games.records.schema import record_schema
from tests.records.samples import played, replayed, typed

VALIDATOR = Draft202012Validator(record_schema())


def test_the_schema_is_a_valid_one_that_takes_exported_and_typed_records():
    Draft202012Validator.check_schema(record_schema())
    for record in (typed(), played(leaves={9: 1}), played("drunkard", 2, {"max_battles": 20})):
        VALIDATOR.validate(record)


@pytest.mark.parametrize(
    "change",
    [
        {"format": 2},
        {"players": ["alone"]},
        {"options": {"hands": 31}},
        {"options": {"style": "centre"}},
        {"events": [{"type": "deal", "cards": [["3o"], []]}]},
        {"events": [{"type": "play", "seat": 0}]},
        {"events": [{"type": "leave"}]},
        {"shuffle": {"secret": "00"}},
    ],
)
def test_the_schema_and_the_reader_refuse_the_same_shapes(change):
    assert not VALIDATOR.is_valid(typed(**change))
    with pytest.raises(RecordError):
        replayed(typed(**change))
