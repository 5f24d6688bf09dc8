"""What belongs to a person, and what becomes of it when a guest signs in to an account."""

from datetime import timedelta
from functools import partial

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import models

from accounts import belongings, guests
from accounts.models import Block, Follow, User
from games.chat import lines, muting, notes
from games.clubs import members, running
from games.daily import entering as daily
from games.daily.jobs import open_today
from games.daily.models import Board, today
from games.house_rules import rule_sets
from games.lobby import seating
from games.matches.commands import perform
from games.moderation import reports
from games.players import blocking
from games.players.belongings import BELONGINGS
from games.players.guests import hand_over
from games.rules import GAMES
from games.site.refusals import ForbiddenError
from games.tournaments.models import State
from tests.cups import Cup
from tests.play import at_once, fresh, person, play_until, start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")

DIRECT = [each for each in BELONGINGS if "__" not in each.key]  # the rest go by way of a seat


@pytest.fixture
def lola():
    return guests.create("Lola", "")


@pytest.fixture
def zoe():
    return person("zoe")


@pytest.fixture
def club():
    return running.create(person("olga"), name="Casino", description="", entry="open")


def merge(guest, account):
    assert hand_over(guest, account)
    call_command("verify")
    guest.refresh_from_db()


def test_every_foreign_key_to_a_person_is_on_the_list_once():
    keys = [
        (model._meta.label, field.name)
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if field.related_model is User
    ]
    listed = [(each.model._meta.label, each.key) for each in DIRECT]
    assert sorted(listed) == sorted(keys), "say what becomes of it, in its feature's people.py"


def test_no_section_of_an_export_hides_another():
    sections = ["account", *(name for each in BELONGINGS for name in each.export)]
    assert len(sections) == len(set(sections))


def test_a_deletion_keeps_all_that_is_protected():
    for each in DIRECT:
        if each.model._meta.get_field(each.key).remote_field.on_delete is models.PROTECT:
            assert each.deletion is not belongings.erase, each


def test_everything_moves_and_the_guest_is_gone(lola, zoe, club):
    ana = person("ana")
    done = play_until(start_match(people=[ana, lola], options={"hands": 1}))
    playing = start_match(people=[ana, lola], turn_seconds=86400)
    waiting = start_match(people=[lola], seats=3)
    lines.say(done, lola, "hola")
    notes.write(playing, lola, "she has the twos")
    members.join(club, lola)
    muting.mute(lola, ana)
    reports.report_player(ana, lola, "rude")
    Follow.objects.create(by=ana, followed=lola)
    for owner, options in ((lola, {"hands": 1}), (zoe, {"hands": 2})):
        rule_sets.save(owner, GAMES["president"], "Ours", options)
    told = set(lola.notices.values_list("pk", flat=True))

    merge(lola, zoe)
    assert all(zoe in fresh(table).users for table in (done, playing, waiting))
    assert zoe.chat_lines.get().text == "hola"
    assert notes.read(fresh(playing), zoe) == "she has the twos"
    assert club.role_of(zoe.pk) == "member"
    assert muting.muted_by(zoe) == [ana]
    assert zoe.reports_received.get().reason == "rude"
    assert ana.follows.get().followed == zoe
    assert dict(zoe.rule_sets.values_list("name", "options__hands")) == {"Ours": 2, "Ours 2": 1}
    assert told == set(zoe.notices.values_list("pk", flat=True)) != set()
    assert lola.deleted_at
    assert [each for each in BELONGINGS if each.of(lola).exists()] == []


def test_a_match_that_both_played_keeps_both_seats(lola, zoe):
    shared, waiting = start_match(people=[zoe, lola]), start_match(people=[lola, zoe], seats=3)
    lines.say(shared, lola, "hola")
    merge(lola, zoe)
    assert set(fresh(shared).users) == {lola, zoe}
    assert fresh(shared).in_play
    assert lola.chat_lines.get().text == "hola"
    assert fresh(waiting).users == [zoe]
    assert lola.is_active


def test_a_suspended_guest_or_account_takes_no_part(lola, zoe):
    table = start_match(people=[person("ana"), lola])
    for suspended in (lola, zoe):
        User.objects.update(is_active=~models.Q(pk=suspended.pk))
        assert not hand_over(lola, zoe)
        assert lola in fresh(table).users


@pytest.mark.parametrize("blocked", ["Lola", "zoe"])
def test_a_block_follows_the_person_but_ends_no_match(lola, zoe, blocked):
    ana = person("ana")
    playing = start_match(people=[ana, lola])
    waiting = start_match(people=[ana, zoe if blocked == "Lola" else lola], seats=3)
    Follow.objects.create(by=ana, followed=zoe if blocked == "Lola" else lola)
    blocking.block(ana, person(blocked))
    merge(lola, zoe)
    assert Block.objects.get().blocked == zoe
    assert zoe in fresh(playing).users
    assert fresh(waiting).users == [ana]
    assert not ana.follows.exists()


@pytest.mark.parametrize(("turned_away", "seated"), [("Lola", None), ("zoe", "Lola")])
def test_whom_a_host_turned_away_gets_no_seat(lola, zoe, turned_away, seated):
    ana = person("ana")
    table = start_match(people=[ana, *map(person, filter(None, (turned_away, seated)))], seats=4)
    perform(table.match.pk, partial(seating.remove_player, host=ana, name=turned_away))
    merge(lola, zoe)
    assert Visitor("zoe").api("post", f"/matches/{table.match.pk}/join").status_code == 403
    assert fresh(table).users == [ana]


@pytest.mark.parametrize(
    ("guests_role", "accounts_role", "role"),
    [
        ("asking", None, "asking"),
        ("member", "asking", "member"),
        ("banned", None, "banned"),
        ("banned", "member", "banned"),
        ("member", "banned", "banned"),
        ("banned", "admin", "admin"),
    ],
)
def test_two_roles_in_a_club_become_one(lola, zoe, club, guests_role, accounts_role, role):
    for user, held in ((lola, guests_role), (zoe, accounts_role)):
        if held:
            club.members.create(user=user, role=held)
    merge(lola, zoe)
    assert (club.role_of(lola.pk), club.role_of(zoe.pk)) == (None, role)


def test_a_banned_account_gets_no_entry_through_a_guest(lola, zoe, club):
    club.members.create(user=zoe, role="banned")
    members.join(club, lola)
    cup = Cup(0, club=club.pk)
    assert cup.ask("Lola", "join").status_code == 200
    merge(lola, zoe)
    assert not cup.row.entrants.exists()


def test_an_announcement_that_both_got_is_in_the_inbox_once(lola, zoe, club):
    for user in (lola, zoe):
        members.join(club, user)
    running.announce(club, person("olga"), "Friday at eight")
    merge(lola, zoe)
    assert zoe.notices.exclude(announcement=None).count() == 1


def test_a_club_of_guests_gets_an_owner(lola, zoe, club):
    members.join(club, lola)
    members.leave(club, person("olga"))
    merge(lola, zoe)
    assert club.role_of(zoe.pk) == "owner"


@pytest.mark.parametrize("format", ["swiss", "knockout", "league"])
def test_an_entry_goes_on_under_the_account_with_its_results(lola, zoe, format):
    cup = Cup(3, game="drunkard", format=format)
    cup.ask("Lola", "join")
    cup.started().play_round()
    points = cup.column("points")
    points["zoe"] = points.pop("Lola")
    merge(lola, zoe)
    assert cup.column("points") == points
    assert lola.deleted_at
    assert cup.play_out().row.status == "finished"
    call_command("verify")


def test_two_entries_before_the_start_become_one(lola, zoe):
    cup = Cup(0)
    for name in ("Lola", "zoe"):
        cup.ask(name, "join")
    merge(lola, zoe)
    assert [(each.user, each.state) for each in cup.row.entrants.all()] == [(zoe, State.IN)]


def test_two_entries_in_the_field_stay_apart(lola, zoe, club):
    cup = Cup(0, game="drunkard", club=club.pk)
    for user in (lola, person("ana"), zoe, person("boris")):
        members.join(club, user)
        cup.ask(user.username, "join")
    cup.started().play_round()
    points, seats = cup.column("points"), set(lola.seats.all())
    merge(lola, zoe)
    assert (cup.column("points"), set(lola.seats.all())) == (points, seats)
    assert Visitor("Lola").get(cup.address).status_code == 200
    assert cup.play_out().row.status == "finished"


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("removed", ["Lola", "zoe"])
def test_a_removal_from_a_tournament_follows_the_person(lola, zoe, removed, started):
    cup = Cup(3, game="drunkard")
    for name in ("Lola", "zoe"):
        cup.ask(name, "join")
    if started:
        cup.started()
    assert cup.ask("olga", "remove", name=removed).status_code == 200
    merge(lola, zoe)
    assert set(cup.row.entrants.filter(user__in=[lola, zoe]).values_list("state")) == {("removed",)}


def test_whom_the_organiser_blocks_gets_no_entry_through_a_guest(lola, zoe):
    cup = Cup(0)
    blocking.block(person("olga"), zoe)
    cup.ask("Lola", "join")
    merge(lola, zoe)
    assert not cup.row.standings().exists()


def test_a_guests_try_moves_and_is_never_a_second_try_at_a_day(lola, zoe, time):
    open_today()
    board = Board.objects.get(day=today(), number=1)
    ranked = play_until(daily.play(zoe, board))
    with pytest.raises(ForbiddenError):
        daily.play(lola, board)
    time.passes(days=1)
    again = play_until(daily.play(lola, Board.objects.get(day=today() - timedelta(1), number=1)))
    merge(lola, zoe)
    tries = dict(zoe.daily_attempts.values_list("match", "ranked"))
    assert tries == {ranked.match.pk: True, again.match.pk: False}


@pytest.mark.django_db(transaction=True)
def test_two_sign_ins_at_once_and_a_ban_leave_one_banned_member(lola, zoe, club):
    members.join(club, lola)
    table = start_match(people=[person("ana"), lola])
    ban = partial(members.set_role, club, person("olga"), lola, "banned")
    copies = [User.objects.get(pk=lola.pk) for _ in range(2)]
    *_, refusal = at_once(*(partial(hand_over, each, zoe) for each in copies), ban)
    assert zoe in fresh(table).users
    assert club.role_of(zoe.pk) == ("member" if refusal else "banned")


def test_a_ban_that_comes_just_after_the_sign_in_follows_the_person(lola, zoe, club, monkeypatch):
    members.join(club, lola)
    ban = partial(members.set_role, club, person("olga"), lola, "banned")
    monkeypatch.setattr("games.clubs.people._leave_unless_entered", lambda club, guest: ban())
    merge(lola, zoe)
    assert club.role_of(zoe.pk) == "banned"
