import re
from functools import partial

import pytest
from django.test import Client
from django.utils import translation

from accounts.models import User
from games.lobby import invitations
from games.lobby.tables import TablePlan, open_table
from games.matches import presence
from games.matches.commands import perform
from games.notifications.models import Notice
from games.players.deletion import delete_account
from games.site.cards import name_of
from tests.cups import inbox_of
from tests.mailbox import DAY, headline_of, html_of, link_in, reader, text_of
from tests.play import NAMES, in_exchange, logged, play_until, send, start_match
from tests.visitor import Visitor


@pytest.fixture
def letter_about(mailbox, time):
    def receive(seat):
        time.passes(minutes=1)
        [letter] = [each for each in mailbox.collect() if each["To"] == seat.user.email]
        return letter

    return receive


@pytest.mark.parametrize(
    ("site", "origin"), [("", "http://127.0.0.1:8123"), ("https://cards.example",) * 2]
)
def test_both_parts_link_straight_to_the_table(slow_match, letter_about, settings, site, origin):
    settings.SITE_URL, settings.LOCAL_URL = site, "http://127.0.0.1:8123"
    table, seat = slow_match()
    letter, link = letter_about(seat), f"{origin}/m/{table.match.pk}/"
    assert link_in(letter, "Play your turn") == link
    assert f'href="{link}"' in html_of(letter)


@pytest.mark.parametrize(("people", "tail"), [(2, "{0}"), (5, "{0}, {1}, {2}…")])
def test_the_subject_tells_one_table_from_another(slow_match, letter_about, people, tail):
    table, seat = slow_match(names=NAMES[:people])
    others = [each.name for each in table.seats if each != seat]
    subject = letter_about(seat)["Subject"].strip()  # Python's parser keeps the space of a fold
    assert subject == f"Your turn in President · {tail.format(*others)}"


def test_a_deadline_is_in_the_readers_zone(slow_match, letter_about):
    _, seat = slow_match(time_zone="Europe/Madrid")
    assert "Play by Tuesday 2 February, 13:00 (CET)." in text_of(letter_about(seat))


def test_a_letter_is_in_the_readers_language_whatever_is_active(slow_match, letter_about):
    _, seat = slow_match(language="ru")
    with translation.override("es"):
        letter = letter_about(seat)
    assert letter["Content-Language"] == "ru"
    assert "2 февраля" in text_of(letter)
    assert '<html lang="ru">' in html_of(letter)


def test_a_turns_letter_says_what_was_played_since_the_readers_last_move(slow_match, letter_about):
    table, leader = slow_match()
    table = send(table, leader.number, {"type": "play", "cards": ["3o"]})
    seat = table.seats[1 - leader.number]
    letter, told = letter_about(seat), f"{leader.name} plays 3 of golds."
    assert f"\n  {told}\n\nIt is your turn." in text_of(letter).replace("\r", "")
    assert told in html_of(letter)
    send(table, seat.number, {"type": "pass"})
    lines = re.findall(r"^  (\w+ .*)\.", text_of(letter_about(leader)), re.MULTILINE)
    assert lines == [f"{seat.name} passes", f"{leader.name} takes the trick"]


@pytest.mark.parametrize("stage", [lambda table: True, in_exchange], ids=["deal", "exchange"])
def test_a_letter_names_no_card_of_a_deal_or_an_exchange(slow_match, letter_about, stage):
    table = play_until(slow_match()[0], stage)
    letter = letter_about(table.seats[min(table.progress.turns)])
    whole = f"{letter['Subject']} {text_of(letter)} {html_of(letter)}"
    assert not set(re.findall(r"[\w-]+", whole)) & set(table.position.pack)
    named = {code for code in table.position.pack if name_of(code) in whole}
    lately = [each for each in logged(table, "play") if each["seq"] > table.match.seq - 12]
    assert named <= {code for each in lately for code in each["cards"]}
    assert not re.search("Dealt|pays|gives", whole)


def test_invitations_that_wait_together_share_a_letter(mailbox, time):
    zoya = reader("zoya")
    for host in map(reader, NAMES[:3]):
        match = open_table(host, TablePlan(game="drunkard", seats=2)).match
        perform(match.pk, partial(invitations.invite, sender=host, guest=zoya))
        assert mailbox.collect() == []
        time.passes(seconds=4)
    [letter] = mailbox.collect()
    assert letter["Subject"] == "You have 3 invitations"
    assert re.findall(r"(\w+) invites you", text_of(letter)) == list(NAMES[:3])
    time.passes(minutes=20)
    assert mailbox.collect() == []


def test_a_drunkard_that_orders_finish_is_told_to_whoever_was_not_looking(mailbox, time):
    plan = {"turn_seconds": DAY, "options": {"max_battles": 9}}
    table = start_match("drunkard", [reader("ana"), reader("boris")], **plan)
    away, looking = table.seats
    table = send(table, away.number, {"type": "flip"})
    presence.end(table.match.pk, away.user_id, table.match.seq)
    presence.renew({table.match.pk}, {(table.match.pk, looking.user_id): table.match.seq})
    assert send(table, looking.number, {"type": "flip"}).match.status == "finished"
    time.passes(minutes=1)
    [letter] = mailbox.collect()
    assert (letter["To"], headline_of(letter)) == (
        away.user.email,
        "Your match of Drunkard is over",
    )


def test_the_letter_and_the_inbox_say_who_won_and_forget_a_deleted_name(slow_match, letter_about):
    table = play_until(slow_match()[0])
    first, last = sorted(table.seats, key=lambda seat: seat.place)
    over, won = "Your match of President is over", f"{first.name} wins the match"
    assert won in text_of(letter_about(last))
    assert f"{over}. You win<" in inbox_of(first.name)
    assert Visitor(last.name).api("get", "/me/inbox").json()["items"][0]["text"] == f"{over}. {won}"
    name = first.name
    delete_account(first.user)
    assert "wins the match" in (page := inbox_of(last.name))
    assert not re.search(rf"\b{name}\b", page)


def test_the_result_lists_the_places(slow_match, letter_about):
    table = play_until(slow_match()[0])
    first, last = sorted(table.seats, key=lambda seat: seat.place)
    text = text_of(letter_about(last))
    assert "You finished in place 2 of 2." in text
    assert re.search(rf"1\. {first.name}\s+2\. {last.name}", text)


def test_one_click_unsubscribes_with_no_cookie_and_a_look_does_not(
    slow_match, letter_about, mailbox, time
):
    _, seat = slow_match()
    letter, program = letter_about(seat), Client(enforce_csrf_checks=True)
    link = link_in(letter, "Unsubscribe")
    assert dict(letter.raw_items())["List-Unsubscribe"].strip() == f"<{link}>"
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    assert "Stop all mail" in program.get(link).text
    assert User.objects.get(pk=seat.user_id).mail == "at_once"
    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert User.objects.get(pk=seat.user_id).mail == "none"
    time.passes(hours=23)
    assert mailbox.subjects_for(seat.user) == []


def test_an_unsubscribe_link_works_for_nobody_else(slow_match, letter_about, client):
    table, seat = slow_match()
    other = table.seats[1 - seat.number].user_id
    link = link_in(letter_about(seat), "Unsubscribe").replace(f"/{seat.user_id}.", f"/{other}.")
    assert client.post(link).status_code == 404
    assert not User.objects.filter(mail="none").exists()


def test_a_name_stays_text_in_the_headers_and_the_page(mailbox, time):
    ana, boris = reader("ana"), reader("boris")
    match = open_table(ana, TablePlan(game="drunkard", seats=2)).match
    perform(match.pk, partial(invitations.invite, sender=ana, guest=boris))
    User.objects.filter(pk=ana.pk).update(username="<i>Ж\r\nBcc: x@y.z")  # no form allows it
    time.passes(minutes=1)
    [letter] = mailbox.collect()
    assert letter["Subject"].strip() == "<i>Ж Bcc: x@y.z invites you to play Drunkard"
    assert letter["Bcc"] is None
    assert "<i>" not in html_of(letter)


def test_a_level_result_is_a_draw_in_both_letters(mailbox, time):
    people = [reader("ana"), reader("boris")]
    plan = {"people": people, "turn_seconds": DAY, "options": {"max_battles": 2}}
    matches = (play_until(start_match("drunkard", **plan)) for _ in range(30))
    drawn = next(table for table in matches if table.position.places == (1, 1))
    Notice.objects.exclude(match=drawn.match).delete()
    time.passes(minutes=1)
    letters = [text_of(letter) for letter in mailbox.collect()]
    assert len(letters) == 2
    for text in letters:
        assert "The match is a draw." in text
        assert "The match stopped at its limit, after battle 2." in text
