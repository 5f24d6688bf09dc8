from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.mail import EmailMessage

from games.models.notice import Notice
from games.worker import mail, turns
from tests.play import at_once, logged, plain_turn
from tests.server import PATIENCE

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


@pytest.mark.parametrize("of_the_address", [True, False])
@pytest.mark.parametrize(
    ("answer", "goes_again"), [("554 No", False), ("451 Later", True), ("530 Sign in", True)]
)
def test_only_a_refusal_for_good_ends_the_tries(
    mailbox, slow_match, time, of_the_address, answer, goes_again
):
    _, seat = slow_match()
    mailbox.verdict = answer
    mailbox.refused = {seat.user.email: answer} if of_the_address else {}
    time.passes(minutes=1)
    mailbox.collect()
    assert seat.user.notices.to_mail().filter(kind="turn").exists() == goes_again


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
            turns.visit_due_matches()
            assert any(e.get("timeout") for e in logged(table, "pass") + logged(table, "play"))
            assert not sending.done()
        finally:
            mailbox.answers.set()


@threads
def test_two_workers_send_each_letter_once(mailbox, slow_match, time):
    seats = [slow_match(names=(f"ana{n}", f"boris{n}"))[1] for n in range(6)]
    time.passes(minutes=1)
    at_once(_deliver_all, _deliver_all)
    sent_to = sorted(letter["To"] for letter in mailbox.collect())
    assert sent_to == sorted(seat.user.email for seat in seats)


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


def test_an_idle_step_is_one_query(db, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert not mail.deliver_next()


def _deliver_all():
    while mail.deliver_next():
        pass
