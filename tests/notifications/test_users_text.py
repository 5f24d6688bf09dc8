"""What people type stays text, wherever the site repeats it."""

import icalendar
import pytest

from games.matches.models import Match
from tests.cups import Cup
from tests.mailbox import html_of, reader, text_of
from tests.visitor import Visitor

TYPED = '<b>"é;,\\%(x)s{{1}}'
ESCAPED = "&lt;b&gt;&quot;é;,\\%(x)s{{1}}"
BROKEN = "two\r\nBcc: lines"


def test_names_and_texts_are_escaped_on_pages_and_whole_in_mail_and_calendars(mailbox, time):
    reader("ana")
    ana, olga = Visitor("ana"), Visitor("olga")
    club = olga.api("post", "/clubs", name=TYPED, description=TYPED, entry="open").json()["id"]
    ana.api("post", f"/clubs/{club}/join")
    saved = {"game": "president", "name": TYPED, "options": {"hands": 2}}
    olga.api("post", f"/clubs/{club}/rule-sets", **saved)
    olga.api("post", f"/clubs/{club}/announcements", text=TYPED)
    cup = Cup(name=TYPED, club=None, starts_at="2027-02-03T12:00:00Z")
    cup.ask("olga", "announcements", text=TYPED)
    [event] = icalendar.Calendar.from_ical(ana.get(f"{cup.address}calendar.ics").text).events
    assert TYPED in event["summary"]
    cup.started()
    match = Match.objects.get()
    ana.api("put", f"/matches/{match.pk}/notes", text=TYPED)

    time.passes(minutes=5)
    letters = [letter for letter in mailbox.collect() if TYPED in text_of(letter)]
    assert letters
    assert not [letter for letter in letters if '<b>"é' in html_of(letter)]

    pages = ["/", "/inbox/", "/play/", "/tournaments/", "/clubs/", f"/clubs/{club}/", cup.address]
    for page in [*pages, match.get_absolute_url()]:
        text = ana.get(page).text
        assert (ESCAPED in text, '<b>"é' in text) == (True, False), page


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/clubs", {"entry": "open"}),
        ("/tournaments", {"game": "president", "format": "swiss", "turn_seconds": 60}),
        ("/me/rule-sets", {"game": "president", "options": {"hands": 2}}),
    ],
)
def test_no_name_holds_a_line_break_that_could_end_a_header(db, route, body):
    ana = Visitor("ana")
    assert ana.api("post", route, name="one line", **body).status_code < 300
    answer = ana.api("post", route, name=BROKEN, **body)
    assert answer.status_code == 400 or answer.json()["name"] == "two Bcc: lines"
