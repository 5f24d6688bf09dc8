import pytest

from games.matches.models import Match
from games.matches.shared_reads import WantedTable
from games.rules.errors import MalformedError
from games.site.refusals import NotFoundError
from tests.play import send, start_match


def test_those_who_wait_together_share_two_queries(db, django_assert_num_queries):
    ids = [start_match("drunkard").match.pk for _ in range(3)] * 2
    wanted = [WantedTable(each) for each in ids]
    with django_assert_num_queries(2):
        assert [each.read().match.pk for each in wanted] == ids


def test_a_table_is_no_older_than_the_wish_for_it(db):
    table = start_match("drunkard")
    first, second = WantedTable(table.match.pk), WantedTable(table.match.pk)
    assert first.read().match.seq == 1
    moved = send(table, 0, {"type": "flip"}).match.seq
    assert (second.read().match.seq, WantedTable(table.match.pk).read().match.seq) == (1, moved)


def test_a_match_that_is_missing_or_broken_fails_nobody_else(db):
    sound, broken = (start_match("drunkard").match.pk for _ in range(2))
    Match.objects.filter(pk=broken).update(game="chess")
    missing, failing, fine = map(WantedTable, ["nothing", broken, sound])
    with pytest.raises(NotFoundError):
        missing.read()
    with pytest.raises(MalformedError):
        failing.read()
    assert fine.read().match.pk == sound
