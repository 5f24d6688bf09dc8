from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.mail import EmailMessage

from accounts.letters import tell_of_change
from accounts.models import Letter, User
from games.matches.jobs import visit_due_matches
from games.notifications import mail
from games.notifications.models import Notice
from tests.mailbox import reader, text_of
from tests.play import at_once, logged, person, plain_turn
from tests.server import PATIENCE
from tests.visitor import Visitor

threads = pytest.mark.django_db(transaction=True)


def test_a_server_that_is_down_for_hours_loses_no_notice(mailbox, slow_match, time):
    _, seat = slow_match()
    mailbox.stop()
    for _ in range(20):
        time.passes(minutes=16)
        assert mailbox.collect() == []
    mailbox.start()
    assert mailbox.collect() == []  # it is not hammered
    time.passes(minutes=16)
    assert mailbox.subjects_for(seat.user) == ["Your turn in President"]


def test_a_refused_address_holds_up_nobody_and_is_given_up_in_the_end(mailbox, slow_match, time):
    _, refused = slow_match()
    mailbox.refused[refused.user.email] = "452 Mailbox full"
    time.passes(minutes=1)
    _, other = slow_match(names=("carmen", "dasha"))
    time.passes(minutes=1)
    assert [letter["To"] for letter in mailbox.collect() + mailbox.collect()] == [other.user.email]
    waiting = refused.user.notices.to_mail().filter(kind="turn")
    assert waiting.update(attempts=mail.TRIES_FOR_A_REFUSED_ADDRESS - 1) == 1
    time.passes(minutes=1)
    mailbox.collect()
    assert not waiting.exists()


@pytest.mark.parametrize(
    ("of_the_address", "answer", "goes_again"),
    [
        (True, "550 5.1.1 The email account that you tried to reach does not exist", False),
        (True, "552 5.2.2 The recipient's inbox is out of storage space", False),
        (True, "550 Unrouteable address", False),
        (True, "452 4.2.2 Over quota", True),
        (True, "554 5.7.1 Relay access denied", True),
        (True, "550 relay not permitted", True),
        (True, "550 5.1.0 <a@example.org>: Sender address rejected: User unknown", True),
        (True, "553 5.1.8 Domain of the envelope's address does not exist", True),
        (True, "530 Sign in", True),
        (True, "550 Requested action not taken: mailbox unavailable", True),
        (False, "550 5.4.5 Daily user sending limit exceeded", True),
        (False, "554 5.2.2 mailbox full; STOREDRV.Submission.Exception", True),
        (False, "451 Later", True),
    ],
)
def test_only_the_recipients_fault_ends_the_tries(
    mailbox, slow_match, time, of_the_address, answer, goes_again
):
    _, seat = slow_match()
    mailbox.verdict = answer
    mailbox.refused = {seat.user.email: answer} if of_the_address else {}
    time.passes(minutes=1)
    mailbox.collect()
    assert seat.user.drops.count() == (not goes_again)
    mailbox.verdict, mailbox.refused = "250 OK", {}
    time.passes(minutes=1)
    assert mailbox.subjects_for(seat.user) == ["Your turn in President"] * goes_again


def unwell():
    User.objects.filter(pk=person("mod").pk).update(is_staff=True)
    page = Visitor("mod").get("/admin/health/")
    return {each.name: each.value for each in page.context["readings"] if not each.well}


def test_health_says_why_mail_is_held_up_until_it_goes_again(mailbox, slow_match, time):
    slow_match()
    mailbox.verdict = "550 5.4.5 Daily user sending limit exceeded"
    time.passes(minutes=1)
    mailbox.collect()
    assert unwell()["Why mail is held up"] == mailbox.verdict
    assert unwell()["Letters"].endswith("Failing: 1.")
    mailbox.verdict = "250 OK"
    time.passes(minutes=1)
    mailbox.collect()
    assert not {"Letters", "Why mail is held up"} & unwell().keys()


def test_an_unclear_refusal_blames_the_site_only_when_others_are_refused_too(mailbox, time):
    def alarms_after_a_letter_to(*readers):
        for each in readers:
            Visitor().press("/accounts/password/reset/", email=each.email)
        time.passes(minutes=16)
        for _ in range(4):  # each failure ends a round
            mailbox.collect()
        return {"Letters", "Why mail is held up"} & unwell().keys()

    ana, boris, carmen = map(reader, ("ana", "boris", "carmen"))
    answer = "550 Requested action not taken: mailbox unavailable"
    mailbox.refused = {ana.email: answer, boris.email: answer}
    assert not alarms_after_a_letter_to(ana, ana)
    assert "Failing: 2." in Visitor("mod").get("/admin/health/").text
    assert alarms_after_a_letter_to(boris) == {"Letters", "Why mail is held up"}
    assert alarms_after_a_letter_to() == {"Letters", "Why mail is held up"}
    assert not alarms_after_a_letter_to(carmen)
    assert not alarms_after_a_letter_to()
    assert Letter.objects.count() == 3


@pytest.mark.parametrize("answer", ["554 5.7.1 Relay access denied", "530 Sign in"])
def test_a_refusal_that_names_the_site_is_believed_at_once(mailbox, answer):
    Visitor().press("/accounts/password/reset/", email=(ana := reader("ana")).email)
    mailbox.refused[ana.email] = answer
    mailbox.collect()
    assert unwell()["Why mail is held up"] == answer


def test_a_drop_is_shown_to_its_reader_and_without_the_address_to_the_staff(
    mailbox, slow_match, time, settings
):
    _, seat = slow_match()
    mailbox.refused[seat.user.email] = f"550 5.1.1 <{seat.user.email}>: User unknown"
    time.passes(minutes=1)
    mailbox.collect()
    assert unwell()["Letters, pushes and posts dropped in the last day"] == 1
    assert "Why mail is held up" not in unwell()
    assert "550 5.1.1 &lt;…&gt;: User unknown" in Visitor("mod").get("/admin/health/").text
    settings.EMAIL_URL, settings.METRICS_TOKEN = "smtp://127.0.0.1", "right"
    own = Visitor(seat.user.username)
    assert "could not be delivered" in own.get("/settings/correspondence/").text
    metrics = own.get("/metrics", headers={"Authorization": "Bearer right"})
    assert "tapete_mail_dropped 1.0" in metrics.text


def test_a_lost_passwords_letter_waits_for_the_server_and_no_request_does(mailbox, time):
    def ask():
        return Visitor().press("/accounts/password/reset/", email=ana.email)

    ana = reader("ana")
    assert "held up" not in ask()
    assert mailbox.letters == []
    mailbox.stop()
    assert mailbox.collect() == []
    assert "held up" in ask()
    mailbox.start()
    time.passes(minutes=1)
    assert ["/reset/key/" in text_of(letter) for letter in mailbox.collect()] == [True, True]
    assert "held up" not in ask()


def test_a_letter_that_never_goes_is_dropped_in_the_end_and_counted(mailbox):
    Visitor().press("/accounts/password/reset/", email=(ana := reader("ana")).email)
    mailbox.verdict = "554 5.7.1 Looks like spam"
    Letter.objects.update(attempts=mail.TRIES - 1)
    mailbox.collect()
    assert (Letter.objects.count(), ana.drops.get().reason) == (0, mailbox.verdict)


def test_a_server_that_never_answers_is_tried_again(mailbox, slow_match, time, settings):
    _, seat = slow_match()
    time.passes(minutes=1)
    mailbox.answers.clear()
    patient, settings.EMAIL_TIMEOUT = settings.EMAIL_TIMEOUT, 0.05
    while mail.deliver_next():
        pass
    assert seat.user.notices.get(kind="turn").attempts == 1
    mailbox.answers.set()
    settings.EMAIL_TIMEOUT = patient
    time.passes(minutes=1)
    assert set(mailbox.subjects_for(seat.user)) == {"Your turn in President"}
    assert not seat.user.notices.to_mail().filter(kind="turn").exists()


@threads
def test_a_slow_server_delays_no_move_and_no_deadline(mailbox, slow_match, time):
    table, _ = slow_match()
    time.passes(minutes=1)
    mailbox.answers.clear()
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(at_once, _deliver_all)
        try:
            assert mailbox.receiving.wait(PATIENCE)
            plain_turn(table)
            time.passes(days=1)
            visit_due_matches()
            assert any(e.get("timeout") for e in logged(table, "pass") + logged(table, "play"))
            assert not sending.done()
        finally:
            mailbox.answers.set()


@threads
def test_two_workers_send_each_letter_once(mailbox, slow_match, time):
    seats = [slow_match(names=(f"ana{n}", f"boris{n}"))[1] for n in range(6)]
    for seat in seats:
        tell_of_change("account/email/password_changed", seat.user)
    time.passes(minutes=1)
    at_once(_deliver_all, _deliver_all)
    sent_to = sorted(letter["To"] for letter in mailbox.collect())
    assert sent_to == sorted(seat.user.email for seat in seats * 2)


class Killed(BaseException):
    """Like a kill, it runs none of the worker's own handlers."""


@pytest.mark.parametrize("after_sending", [False, True])
def test_a_worker_killed_mid_send_loses_nothing(
    mailbox, slow_match, time, monkeypatch, after_sending
):
    def die(letter):
        if after_sending:
            send(letter)
        raise Killed

    slow_match()
    time.passes(minutes=1)
    send = EmailMessage.send
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", die)
        with pytest.raises(Killed):
            _deliver_all()
    letters = mailbox.collect()
    assert len(letters) == after_sending  # while the claim lasts, no other worker sends it
    time.passes(seconds=mail.CLAIM.total_seconds())
    [again] = mailbox.collect()
    assert {letter["Message-ID"] for letter in letters} <= {again["Message-ID"]}
    assert list(Notice.objects.to_mail().values_list("kind", flat=True)) == ["reminder"]


def test_an_idle_step_is_one_query_for_each_kind_of_letter(db, django_assert_num_queries):
    with django_assert_num_queries(2):
        assert not mail.deliver_next()


def _deliver_all():
    while mail.deliver_next():
        pass
