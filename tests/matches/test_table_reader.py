import pytest

from games.matches.models import Match
from games.matches.table_reader import TableReader
from games.rules.errors import MalformedError
from games.site.refusals import NotFoundError
from tests.play import send, start_match


@pytest.fixture
def tables(db):
    return TableReader()


def test_those_who_wait_together_share_two_queries(tables, django_assert_num_queries):
    ids = [start_match("drunkard").match.pk for _ in range(3)] * 2
    wanted = [tables.want(each) for each in ids]
    with django_assert_num_queries(2):
        assert [tables.read(each).match.pk for each in wanted] == ids


def test_a_table_is_no_older_than_the_wish_for_it(tables):
    table = start_match("drunkard")
    first, second = tables.want(table.match.pk), tables.want(table.match.pk)
    assert tables.read(first).match.seq == 1
    moved = send(table, 0, {"type": "flip"}).match.seq
    assert (tables.read(second).match.seq, tables.read(tables.want(table.match.pk)).match.seq) == (
        1,
        moved,
    )


def test_a_match_that_is_missing_or_broken_fails_nobody_else(tables):
    sound, broken = (start_match("drunkard").match.pk for _ in range(2))
    Match.objects.filter(pk=broken).update(game="chess")
    missing, failing, fine = map(tables.want, ["nothing", broken, sound])
    with pytest.raises(NotFoundError):
        tables.read(missing)
    with pytest.raises(MalformedError):
        tables.read(failing)
    assert tables.read(fine).match.pk == sound
