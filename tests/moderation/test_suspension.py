from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import ApiToken, User
from games.lobby import invitations, queue
from games.lobby.models import Invitation, Pace, Ticket
from games.lobby.tables import TablePlan, open_table
from games.matches.commands import perform
from games.moderation.suspension import reinstate, suspend
from games.site.refusals import ConflictError, ForbiddenError
from tests.mailbox import reader
from tests.play import fresh, person, play_until, start_match


@pytest.fixture
def staff(db):
    return User.objects.create_user("mod", is_staff=True)


def test_a_suspended_player_leaves_every_table_and_the_others_play_on(staff):
    ana = person("ana")
    duel, crowd = start_match(people=2), start_match(people=3)
    finished = play_until(start_match(people=2))
    alone = open_table(ana, TablePlan(game="drunkard", seats=2))
    shared = start_match(people=2, seats=4)
    perform(shared.match.pk, partial(invitations.invite, sender=ana, guest=person("eva")))
    queue.enter(ana, "president", Pace.CORRESPONDENCE)

    suspend(ana, by=staff)

    assert not Ticket.objects.exists()
    assert fresh(duel).seats[duel.seat_of(ana.pk)].place == 2
    assert fresh(crowd).position.leavers == (crowd.seat_of(ana.pk),)
    assert play_until(crowd).match.status == "finished"
    assert fresh(finished).match.seq == finished.match.seq
    assert fresh(alone).match.status == "cancelled"
    assert fresh(shared).users == [person("boris")]
    assert not Invitation.objects.exists()


def test_one_letter_tells_of_it_whatever_the_mail_setting(staff, mailoutbox, settings):
    settings.CONTACT, ana = "us@example.org", reader("ana", mail="none")
    assert [suspend(ana, by=staff) for _ in range(2)] == [True, False]
    [letter] = mailoutbox
    assert (letter.to, letter.subject) == ([ana.email], "[Tapete] Your account was suspended")
    assert "us@example.org" in letter.body


def test_tokens_come_back_with_the_account_and_sessions_do_not(staff):
    ana, session, bystander = person("ana"), Client(), Client()
    session.force_login(ana)
    bystander.force_login(person("boris"))
    token = Client(headers={"Authorization": f"Bearer {ApiToken.objects.issue(ana, 'bot')}"})
    suspend(ana, by=staff)
    assert token.get("/api/v1/me/turns").status_code == 401
    reinstate(ana, by=staff)
    answers = [each.get("/api/v1/me/turns").status_code for each in (token, session, bystander)]
    assert answers == [200, 401, 200]


def test_only_an_administrator_suspends_staff_and_nobody_themselves(staff):
    boss = User.objects.create_superuser("boss")
    for user, by in ((boss, staff), (staff, staff), (boss, boss)):
        with pytest.raises(ForbiddenError):
            suspend(user, by=by)
    suspend(staff, by=boss)
    assert list(User.objects.filter(is_active=False)) == [staff]


def test_a_deleted_account_stays_deleted(staff):
    gone = User.objects.create_user("gone", is_active=False, deleted_at=timezone.now())
    with pytest.raises(ConflictError):
        reinstate(gone, by=staff)
