"""Every notice that is shown or sent is true, and leads somewhere."""

from functools import partial

import pytest

from games import features
from games.clubs import members, running
from games.daily import days
from games.daily.models import Attempt, Entrant
from games.ladders.models import RatingChange
from games.lobby import invitations
from games.matches import leaving
from games.matches.commands import perform
from games.moderation import voiding
from games.notifications.models import Kind, Notice
from tests.cups import DAY, Cup, in_minutes, work
from tests.mailbox import reader
from tests.play import act, person, play_until, start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


def told(name):
    """The texts in an inbox. It checks the count beside them, and that each link opens."""
    visitor = Visitor(name)
    inbox = visitor.api("get", "/me/inbox").json()
    assert inbox["unread"] == sum(not item["read"] for item in inbox["items"])
    for item in inbox["items"]:
        assert visitor.head(item["url"]).status_code == 200, item
    Notice.objects.filter(pk__in=[e["id"] for e in inbox["items"] if not e["read"]]).update(
        read=False
    )
    return " | ".join(item["text"] for item in inbox["items"])


@pytest.mark.parametrize("turn_seconds", [30, DAY])
@pytest.mark.parametrize("change", ["start", "postponement", "cancellation", "withdrawal"])
def test_starts_soon_is_neither_shown_nor_sent_once_it_does_not(
    change, turn_seconds, mailbox, time
):
    reader("ana")
    cup = Cup(4, turn_seconds=turn_seconds, starts_at=in_minutes(20))
    time.passes(minutes=6)
    work()
    assert "starts soon" in told("ana")
    if change == "start":
        for name in ("boris", "carmen", "dasha"):
            cup.ask(name, "join")
        cup.started()
    elif change == "postponement":
        plan = {"name": "Cup", "game": "president", "format": "swiss", "starts_at": in_minutes(90)}
        cup.olga.api("put", f"/tournaments/{cup.id}", **plan, turn_seconds=turn_seconds)
    elif change == "cancellation":
        cup.ask("olga", "cancel")
    else:
        cup.ask("ana", "withdraw")
    assert "starts soon" not in told("ana")
    time.passes(minutes=1)
    assert not [each for each in mailbox.collect() if "soon" in each["subject"]]


def test_a_call_to_check_in_does_not_wait_for_the_digest(mailbox, time):
    reader("ana", mail="digest")
    Cup(1, turn_seconds=30).ask("olga", "check-in")
    time.passes(minutes=1)
    [letter] = mailbox.collect()
    assert "Check in now" in letter["subject"]


def test_a_request_stays_unread_until_the_page_that_lists_it_is_opened():
    cup = Cup(4).started()
    cup.ask("zoe", "ask")
    assert "Requests: 1" in cup.olga.get(cup.address).text
    [item] = cup.olga.api("get", "/me/inbox").json()["items"]
    assert (item["read"], item["url"]) == (False, cup.address + "manage/")
    cup.olga.get(item["url"])
    assert cup.olga.api("get", "/me/inbox").json()["unread"] == 0


def test_a_page_that_refreshes_itself_reads_nothing():
    cup, ana = Cup(1), Visitor("ana")
    cup.ask("olga", "announcements", text="At eight")
    ana.get(cup.address, headers={"Shown-Revision": "0"})
    assert ana.api("get", "/me/inbox").json()["unread"] == 1


def test_whoever_left_is_told_the_result_and_their_rating_until_it_is_void():
    table = start_match(people=4, rated=True, turn_seconds=DAY)
    leaver = table.seats[0].user
    play_until(act(table, 0, leaving.resign))
    change = RatingChange.objects.get(user=leaver)
    assert f"Your rating: {change.after} ({change.gain})" in told(leaver.username)
    voiding.void_match(table.match)
    assert "rating" not in told(leaver.username)


def test_a_vote_is_news_only_while_its_sender_wants_it():
    table = start_match(people=3, turn_seconds=DAY)
    other = table.seats[1].name
    act(table, 0, leaving.vote_to_cancel, agree=True)
    assert "asks to cancel" in told(other)
    act(table, 0, leaving.vote_to_cancel, agree=False)
    assert "asks to cancel" not in told(other)


@pytest.mark.parametrize("follows", [False, True])
def test_a_stranger_cannot_send_letters_without_end(follows):
    ana, boris = person("ana"), reader("boris")
    if follows:
        boris.follows.create(followed=ana)
    table, letters = start_match(people=1, seats=2), 0
    for _ in range(12):
        perform(table.match.pk, partial(invitations.invite, sender=ana, guest=boris))
        letters += boris.notices.to_mail().count()
        perform(table.match.pk, partial(invitations.withdraw, user=ana, guest=boris))
    assert (letters, told("boris")) == (12 if follows else 10, "")


def test_a_day_that_closes_tells_each_entrant_their_rank_once(time, settings):
    settings.HOUSE_ENTRANTS = False
    day = days.current()
    board = day.boards.first()
    for place, name in enumerate(("ana", "boris"), 1):
        entrant = Entrant.objects.create(day=day, user=person(name))
        match = start_match(people=[entrant.user], bots=["easy"]).match
        Attempt.objects.create(board=board, match=match, entrant=entrant, ranked=True, place=place)
    day.boards.filter(pk=board.pk).update(tally=[1, 1, 0, 0])
    time.passes(days=1)
    while days.close_due():
        pass
    assert "February 1: place 2 of 2" in told("boris")
    assert Notice.objects.filter(kind=Kind.DAILY).count() == 2


@pytest.mark.parametrize("how", ["cancelled", "club closed"])
def test_an_evening_that_is_called_off_is_told_by_mail_before_it(how, mailbox, time):
    ana = reader("ana", mail="digest" if how == "cancelled" else "at_once")
    club = running.create(person("olga"), name="Peña", description="", entry="open")
    members.join(club, ana)
    cup = Cup(1, turn_seconds=30, starts_at=in_minutes(180), club=club.pk)
    if how == "cancelled":
        cup.ask("olga", "cancel")
    else:
        running.shut(club)
    time.passes(minutes=1)
    [letter] = mailbox.collect()
    assert how.split()[-1] in letter["subject"]


def test_every_kind_is_defined_by_one_feature():
    defined = [each.kind for each in features.collect("notices", "DEFINITIONS")]
    assert sorted(defined) == sorted(Kind)
