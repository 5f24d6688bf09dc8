"""A prepared query gives what the ORM gives."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, connections, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Block, User
from accounts.prepared import prepared, prepared_count
from games.matches.models import Match

HOUR = timedelta(hours=1)


@pytest.fixture
def people(db):
    now = timezone.now()
    people = [
        User.objects.create(
            username=name, date_joined=now - n * HOUR, channels={"n": n}, away_until=away
        )
        for n, (name, away) in enumerate([("ana", None), ("boris", now + HOUR), ("carmen", now)])
    ]
    Block.objects.bulk_create(Block(by=people[0], blocked=each) for each in people[1:])
    return people


def present(ids, now, name, *, most):
    found = User.objects.filter(pk__in=ids, date_joined__gt=now - 3 * HOUR / 2)
    found = found if name is None else found.exclude(username=name)
    blocked = Exists(Block.objects.filter(blocked=OuterRef("pk")))
    return found.exclude(away_until__gt=now).annotate(blocked=blocked).order_by("pk")[:most]


def test_it_gives_the_rows_of_the_orm_for_any_arguments(people):
    def values(rows):
        return [vars(row) | {"_state": None} for row in rows]

    User.objects.filter(username="carmen").update(date_joined=timezone.now())
    ours, ids, sizes = prepared(present), [each.pk for each in people], set()
    for some in (ids, ids[:1], ids[1:], ids[:1] * 2, [], [0]):
        for now in (timezone.now() + hours * HOUR for hours in (-2, 0, 9)):
            for name, most in (("ana", 3), ("o'%s", 3), (None, 3), (None, 1)):
                rows = ours(some, now, name, most=most)
                assert values(rows) == values(present(some, now, name, most=most))
                sizes.add(len(rows))
    assert sizes == {0, 1, 2}
    assert prepared_count(lambda n: User.objects.filter(pk__lte=n))(2**70) == 3


def test_it_is_built_once_and_reads_afresh(people, django_assert_num_queries):
    built = []

    def blocks(user):
        built.append(user)
        return Block.objects.filter(by=user).select_related("blocked").order_by("pk")

    ours, count = prepared(blocks), prepared_count(blocks)
    with django_assert_num_queries(1):
        assert [each.blocked.channels for each in ours(people[0])] == [{"n": 1}, {"n": 2}]
    assert [count(each) for each in people] == [2, 0, 0]
    Block.objects.filter(blocked=people[1]).delete()
    assert [each.blocked for each in ours(people[0])] == people[2:]
    assert len(built) == 2


def test_a_time_cannot_be_built_into_it(db):
    with pytest.raises(TypeError, match="Pass it as an argument"):
        prepared(lambda: User.objects.filter(away_until__gt=timezone.now()))()


def test_it_locks_and_each_thread_uses_its_own_connection(transactional_db, people):
    locked = prepared(lambda user: User.objects.select_for_update().filter(pk=user.pk))

    def lock(user):
        try:
            with transaction.atomic():
                return locked(user)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(lock, people)) == [[each] for each in people]
    if connection.features.has_select_for_update:
        with pytest.raises(transaction.TransactionManagementError):
            locked(people[0])


def test_a_user_by_id_is_found_only_where_they_are(people):
    match = Match.objects.create(game="president", size=4)
    assert User.objects.get(pk=people[1].pk).channels == {"n": 1}
    for manager, user_id in ((User.objects, 0), (match.turned_away, people[1].pk)):
        with pytest.raises(User.DoesNotExist):
            manager.get(pk=user_id)
