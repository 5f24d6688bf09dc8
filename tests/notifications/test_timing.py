from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from allauth.account.models import EmailAddress
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.lobby import invitations
from games.lobby.tables import TablePlan, open_table
from games.matches import deadlines, leaving, uptime
from games.matches.commands import perform
from games.matches.models import Seat
from games.notifications import notices
from games.notifications.models import Notice
from games.notifications.timing import next_digest
from games.players import vacation
from tests.mailbox import DAY, HOUR, headline_of, reader, text_of
from tests.play import act, fresh, plain_turn, play_until, start_match

TURN = "Your turn in President"
REMINDER = "Your time is running out in President"


def watch(seat, **length):
    Seat.objects.filter(pk=seat.pk).update(watching_until=timezone.now() + timedelta(**length))


def play_to(table, number):
    """Until a turn of this seat stays open, which one that an order passes does not."""
    while number not in (table := fresh(table)).progress.turns:
        plain_turn(table)


def test_a_turn_is_told_once_and_recalled_when_four_fifths_are_gone(mailbox, slow_match, time):
    _, seat = slow_match(10 * HOUR)
    time.passes(minutes=1)
    [letter] = mailbox.collect()
    assert (letter["To"], headline_of(letter)) == (seat.user.email, TURN)
    time.passes(hours=7, minutes=58)
    assert mailbox.collect() == []
    time.passes(minutes=1)
    assert mailbox.subjects_for(seat.user) == [REMINDER]
    assert not Notice.objects.to_mail().exists()


def test_nothing_is_sent_for_a_turn_already_played(mailbox, slow_match, time):
    table, seat = slow_match()
    play_to(table, 1 - seat.number)
    time.passes(hours=20)
    assert mailbox.subjects_for(seat.user) == []


def test_a_watched_turn_is_told_only_after_the_page_is_closed(mailbox, slow_match, time):
    _, seat = slow_match()
    watch(seat, minutes=30)
    time.passes(minutes=29)
    assert mailbox.collect() == []
    time.passes(minutes=2)
    assert mailbox.subjects_for(seat.user) == [TURN]


def test_news_that_was_seen_at_the_table_is_not_sent(mailbox, slow_match, time):
    table, seat = slow_match()
    table = play_until(table)
    Seat.objects.filter(pk=seat.pk).update(seen_seq=table.match.seq)
    time.passes(minutes=1)
    [letter] = mailbox.collect()
    assert headline_of(letter) == "Your match of President is over"
    assert letter["To"] != seat.user.email


def test_a_missed_turn_warns_of_the_forfeit_that_then_follows(mailbox, slow_match, time):
    table, seat = slow_match()
    time.passes(days=1)
    mailbox.collect()
    play_to(table, seat.number)
    time.passes(minutes=1)
    [letter] = mailbox.collect()
    assert "a turn was played for you" in text_of(letter)
    assert text_of(letter).count("you forfeit the match") == 1
    time.passes(days=1)
    mailbox.collect()
    time.passes(minutes=1)
    assert mailbox.subjects_for(seat.user) == ["You forfeited your match of President"]


def test_a_cancelled_match_is_told(mailbox, slow_match, time):
    table, _ = slow_match()
    for number in (0, 1):
        act(table, number, leaving.vote_to_cancel, agree=True)
    time.passes(minutes=1)
    assert ["was cancelled" in text_of(letter) for letter in mailbox.collect()] == [True, True]


def test_the_reminder_follows_a_deadline_that_an_outage_moved(mailbox, slow_match, time):
    _, seat = slow_match(10 * HOUR)
    time.passes(hours=1)
    mailbox.collect()
    time.passes_with_the_site_down(hours=3)
    uptime.beat(timezone.now())
    time.passes(hours=6, minutes=59)
    assert mailbox.collect() == []
    time.passes(minutes=1)
    assert mailbox.subjects_for(seat.user) == [REMINDER]


@pytest.mark.parametrize("early", [False, True])
def test_a_vacation_is_left_in_peace_and_the_turn_is_told_again_after_it(
    mailbox, slow_match, time, early
):
    _, seat = slow_match(10 * HOUR)
    time.passes(hours=1)
    mailbox.collect()
    vacation.start(seat.user, 20 if early else 2)
    time.passes(days=1)
    assert mailbox.collect() == []
    time.passes(days=1)
    vacation.end(seat.user)
    assert mailbox.subjects_for(seat.user) == [TURN]
    time.passes(hours=7)
    assert mailbox.subjects_for(seat.user) == [REMINDER]


def test_a_vacation_spares_the_disk_and_an_early_return_is_still_told_soon(
    mailbox, slow_match, time
):
    _, seat = slow_match(10 * HOUR)
    vacation.start(seat.user, 20)
    time.passes(minutes=1)
    mailbox.collect()
    held = seat.user.notices.to_mail()
    assert min(each.due_at for each in held) >= timezone.now() + timedelta(hours=6)
    vacation.end(seat.user)
    time.passes(minutes=5)
    assert mailbox.subjects_for(seat.user) == [TURN]


def test_a_digest_is_one_letter_a_day_at_eight_in_the_readers_zone(mailbox, time):
    ana = reader("ana", mail="digest", time_zone="Europe/Moscow")
    for name in ("boris", "carmen"):
        table = start_match(people=[ana, reader(name, mail="none")], turn_seconds=7 * DAY)
        play_to(table, table.seat_of(ana.pk))
        time.passes(hours=1)
    time.passes(hours=14, minutes=59)
    assert mailbox.collect() == []
    time.passes(minutes=1)  # 05:00 UTC
    [digest] = mailbox.collect()
    assert digest["Subject"] == "2 matches wait for you"
    assert text_of(digest).index("boris") < text_of(digest).index("carmen")  # most urgent first


def test_the_digest_keeps_its_hour_across_a_change_to_summer_time():
    after = datetime(2027, 3, 27, 7, 1, tzinfo=UTC)
    madrid = User(time_zone="Europe/Madrid")
    assert next_digest(madrid, after) == datetime(2027, 3, 28, 6, tzinfo=UTC)


def test_a_digest_reader_with_a_short_clock_is_still_warned(mailbox, slow_match, time):
    _, seat = slow_match(8 * HOUR, mail="digest")
    time.passes(hours=6)
    assert mailbox.collect() == []
    time.passes(minutes=24)
    assert mailbox.subjects_for(seat.user) == [REMINDER]


def test_a_reminder_with_days_to_spare_waits_for_the_digest(mailbox, slow_match, time):
    _, seat = slow_match(14 * DAY, mail="digest")
    time.passes(days=1)
    assert mailbox.subjects_for(seat.user) == [TURN]
    time.passes(days=10, hours=5)
    assert mailbox.collect() == []
    time.passes(hours=15)
    assert mailbox.subjects_for(seat.user) == [REMINDER]


def test_giving_up_the_digest_sends_what_it_held(mailbox, slow_match, time):
    _, seat = slow_match(7 * DAY, mail="digest")
    time.passes(hours=1)
    assert mailbox.collect() == []
    notices.choose(seat.user, User.Mail.AT_ONCE)
    assert mailbox.subjects_for(seat.user) == [TURN]


@pytest.mark.parametrize(
    "change",
    [
        lambda: EmailAddress.objects.update(verified=False),
        lambda: User.objects.update(mail="none"),
        lambda: User.objects.update(is_active=False),
    ],
    ids=["unverified", "no mail wanted", "suspended"],
)
def test_some_people_get_no_mail(mailbox, slow_match, time, change):
    slow_match()
    change()
    time.passes(minutes=1)
    assert mailbox.collect() == []
    assert list(Notice.objects.to_mail().values_list("kind", flat=True)) == ["reminder"]


def test_an_invitation_is_sent_only_while_it_stands(mailbox, time):
    ana, boris, carmen = map(reader, ("ana", "boris", "carmen"))
    match = open_table(ana, TablePlan(game="drunkard", seats=3)).match
    for guest in (boris, carmen):
        perform(match.pk, partial(invitations.invite, sender=ana, guest=guest))
    invitations.decline(carmen, match.pk)
    time.passes(minutes=1)
    [letter] = mailbox.collect()
    assert (letter["To"], headline_of(letter)) == (boris.email, "ana invites you to play Drunkard")


def test_a_live_table_calls_back_a_host_who_is_not_there(mailbox, time):
    ana, boris = reader("ana"), reader("boris")
    table = start_match(people=[ana, boris], turn_seconds=60)
    watch(table.seats[table.seat_of(boris.pk)], minutes=1)
    time.passes(seconds=10)
    [letter] = mailbox.collect()
    assert (letter["To"], headline_of(letter)) == (ana.email, "Your match of President has started")


def test_the_moves_of_a_live_match_never_touch_the_notices(mailbox, slow_match, time):
    table, _ = slow_match(30)
    with CaptureQueriesContext(connection) as queries:
        plain_turn(table)
        time.passes(seconds=31)
        perform(table.match.pk, deadlines.enforce)
        table = play_until(table, lambda table: table.progress.deals == 2)
    assert table.match.status == "playing"
    assert any(seat.misses for seat in table.seats)
    assert not [query for query in queries if Notice._meta.db_table in query["sql"]]


def test_a_move_that_is_rolled_back_leaves_no_notice(slow_match):
    table, _ = slow_match()
    before = set(Notice.objects.all())
    with transaction.atomic():
        plain_turn(table)
        assert set(Notice.objects.all()) - before
        transaction.set_rollback(True)
    assert set(Notice.objects.all()) == before
    assert fresh(table).match.seq == table.match.seq


def test_mail_switched_on_during_a_turn_brings_its_reminder(mailbox, slow_match, time):
    _, seat = slow_match(mail="none")
    time.passes(hours=1)
    assert mailbox.collect() == []
    notices.choose(seat.user, "at_once")
    time.passes(hours=19)
    assert "Your time is running out in President" in mailbox.subjects_for(seat.user)
