from functools import partial

import pytest
from allauth.account.models import EmailAddress

from accounts.models import User
from games.lobby import seating
from games.lobby.tables import TablePlan, open_table
from games.matches.commands import perform
from games.rules.errors import IllegalError
from games.site.refusals import ForbiddenError
from tests.ladders.results import finish, resign
from tests.play import at_once, person, start_match

pytestmark = pytest.mark.django_db


def rated(**plan):
    return TablePlan(
        **{"game": "president", "seats": 4, "turn_seconds": 86400, "rated": True, **plan}
    )


def meet(game="drunkard", **plan):
    return start_match(game, rated=True, turn_seconds=86400, **plan)


@pytest.mark.parametrize(
    "plan",
    [
        {},
        {"seats": 6, "options": {"pack": 48}},
        {"options": {"hands": 30, "pack": 40, "packs": 1}},
        {"options": {"goal": 10}, "private": True},
        {"game": "drunkard", "seats": 2, "turn_seconds": 86400, "options": {"pack": 36}},
    ],
)
def test_a_table_with_a_clock_and_the_default_rules_may_be_rated(plan):
    assert open_table(person("ana"), rated(**plan)).match.rated


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        ({"bots": ["plain"]}, "only hard bots"),
        ({"turn_seconds": None}, "needs a clock"),
        ({"seats": 2}, "President is for 3 to 6 players"),
        ({"seats": 7}, "President is for 3 to 6 players"),
        ({"options": {"hands": 2}}, "at least 3"),
        ({"options": {"goal": 9}}, "at least 10"),
        ({"options": {"pack": 48}}, "default house rules, “Pack”"),
        ({"game": "drunkard", "seats": 3}, "exactly 2 players"),
        ({"game": "drunkard", "seats": 2, "options": {"max_battles": 1}}, "default house rules"),
    ],
)
def test_any_other_table_is_refused_with_the_reason(plan, reason):
    with pytest.raises(IllegalError, match=reason):
        rated(**plan).checked()


def test_a_rated_table_cannot_take_weak_bots_or_start_too_short_later():
    table, host = meet("president", people=2, seats=5), person("ana")
    with pytest.raises(IllegalError, match="only hard bots"):
        perform(table.match.pk, partial(seating.add_bots, host=host, level="easy"))
    with pytest.raises(IllegalError, match="3 to 6"):
        perform(table.match.pk, partial(seating.start_short, host=host))


def test_a_program_is_not_a_person():
    with pytest.raises(ForbiddenError, match="marked as a program"):
        open_table(User.objects.create_user("robot", is_bot=True), rated())


def test_a_suspended_account_gets_no_rated_seat():
    with pytest.raises(ForbiddenError, match="suspended"):
        open_table(User.objects.create_user("barred", is_active=False), rated())


def test_a_public_site_wants_a_confirmed_address(settings):
    settings.PUBLIC_SITE = True
    ana = person("ana")
    address = EmailAddress.objects.create(user=ana, email=ana.email)
    with pytest.raises(ForbiddenError, match="confirm your email"):
        open_table(ana, rated())
    address.set_verified()
    assert open_table(ana, rated()).users == [ana]


def test_two_accounts_meet_three_times_a_day_across_both_games(time):
    for _ in range(3):
        resign(meet(), "ana")
    with pytest.raises(ForbiddenError, match="you and ana have reached the limit of 3"):
        meet("president", people=4)
    assert meet(people=[person("ana"), person("carmen")]).in_play
    assert start_match("drunkard").in_play  # unrated
    time.passes(hours=23, minutes=59)
    with pytest.raises(ForbiddenError, match="limit of 3"):
        meet()
    time.passes(minutes=1)
    assert meet().in_play


def test_seats_at_tables_that_have_not_started_count_towards_the_limit():
    for _ in range(3):
        meet("president", people=2, seats=4)
    with pytest.raises(ForbiddenError, match="limit of 3"):
        meet()


def test_the_queues_matches_count_towards_the_limit_and_cancelled_ones_do_not():
    finish("ana", "boris", times=2)
    perform(meet().match.pk, lambda table: table.cancel())
    assert meet().in_play
    with pytest.raises(ForbiddenError, match="limit of 3"):
        meet()


@pytest.mark.django_db(transaction=True)
def test_joining_many_tables_at_once_does_not_beat_the_limit():
    tables = [open_table(person("ana"), rated()) for _ in range(4)]
    meet()
    join = partial(seating.join, user=person("boris"))
    outcomes = at_once(*(partial(perform, table.match.pk, join) for table in tables))
    assert sum(isinstance(outcome, ForbiddenError) for outcome in outcomes) == 2
