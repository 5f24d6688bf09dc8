"""The name, the banner and the pages that a host sets, and the staff's page of health."""

import re
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from django.core.management import call_command
from django.template.loader import render_to_string

from accounts import identity, letters
from accounts.models import Identity, User
from games.hosting import backups
from games.notifications import mail, web_push
from games.notifications.models import Notice
from tests.mailbox import DAY, reader
from tests.play import person, start_match
from tests.visitor import Visitor

NAME = 'Туз, "A&B" <b>'
FORM = "/admin/accounts/identity/1/change/"


def member(name, **rights):
    User.objects.filter(pk=person(name).pk).update(is_staff=True, **rights)
    visitor = Visitor(name)
    visitor.get("/admin/accounts/identity/")
    return visitor


@pytest.fixture
def boss(time):
    return member("boss", is_superuser=True)


def test_the_name_is_everywhere_and_stays_text(
    boss, client, time, mailoutbox, django_capture_on_commit_callbacks
):
    assert boss.post(FORM, {"name": "A\r\nBcc: x@example.org"}).context["errors"]
    with django_capture_on_commit_callbacks(execute=True):
        boss.post(FORM, {"name": NAME, "contact": "us@example.org", "banner_en": "<i>Cup"})
    home = client.get("/").text
    assert "&lt;i&gt;Cup" in home
    assert "mailto:us@example.org" in home
    assert client.get("/manifest.webmanifest").json()["name"] == NAME
    assert web_push.compose(person("ana"), []).title == NAME

    start_match(people=[reader("ana"), reader("boris")], turn_seconds=DAY)
    time.passes(minutes=5)
    while mail.deliver_next():
        pass
    client.post("/accounts/password/reset/", {"email": person("ana").email})
    notice, reset = (
        message_from_bytes(mailoutbox[n].message().as_bytes(), policy=policy.default)
        for n in (0, -1)
    )
    for letter in (notice, reset):
        assert [each.display_name for each in letter["From"].addresses] == [NAME]
        assert NAME in letter.get_body(["plain"]).get_content()
    assert reset["Subject"].strip().startswith(f"[{NAME}]")
    pages = [home, boss.get("/admin/").text, render_to_string("500.html")]
    for page in [*pages, notice.get_body(["html"]).get_content()]:
        assert "Туз, &quot;A&amp;B&quot; &lt;b&gt;" in page
        assert "Tapete" not in page
        assert NAME not in page


def test_staff_may_post_a_banner_and_no_more(db):
    staff = member("mod")
    staff.post(FORM, {"name": "Mine", "banner_es": "Copa"})
    assert Identity.objects.values_list("name", "banners").get() == ("", {"es": "Copa"})
    assert "Copa</textarea>" in staff.get(FORM).text
    assert staff.get("/admin/games/sitepage/add/").status_code == 403


def test_a_banner_speaks_each_language_and_stays_hidden_until_it_changes(boss, client):
    def post(**texts):
        boss.post(FORM, texts)
        identity.forget()

    def shown(language):
        page = client.get("/about/", headers={"Accept-Language": language}).text
        return re.search(r'site-banner">\s*<p lang="(\w+)">(\w+)</p>.*?value="(\w+)"', page, re.S)

    post(banner_es="Copa", banner_ru="Кубок")
    assert [shown(each).group(1, 2) for each in ("en", "ru")] == [("es", "Copa"), ("ru", "Кубок")]
    client.cookies["banner"] = shown("es")[3]
    assert (shown("es"), shown("ru")) == (None, None)
    post(banner_es="Liga")
    assert shown("ru")[2] == "Liga"
    post()
    assert shown("ru") is None


def test_the_name_costs_one_query_for_many_pages(client, time, django_assert_num_queries):
    with django_assert_num_queries(1):
        for _ in range(3):
            client.get("/rules/drunkard/")


def test_a_hosts_text_replaces_the_starting_one_in_every_language(boss, client):
    assert "notices, 30;" in client.get("/privacy/").text
    form = "/admin/games/sitepage/add/"
    assert "Play fairly." in boss.get(f"{form}?kind=terms&language=en").text
    text = "# Ours\r\n<script>\r\n\r\nSee https://example.org"
    boss.post(form, {"kind": "terms", "language": "en", "text": text})
    page = client.get("/terms/", headers={"Accept-Language": "ru"}).text
    for part in ("<h2>Ours</h2>", "<p>&lt;script&gt;</p>", '<a href="https://example.org"'):
        assert part in page


def test_search_engines_are_kept_from_what_is_private(client, time, settings):
    table = start_match(private=True).match.get_absolute_url()
    assert "Disallow: /settings/\n" in client.get("/robots.txt").text
    hidden = {"/": False, "/about/": False, table: True, "/settings/": True}
    assert {path: "X-Robots-Tag" in client.get(path) for path in hidden} == hidden
    settings.SIGN_UP = "invitation"
    assert client.get("/")["X-Robots-Tag"] == "noindex"


@pytest.mark.django_db(transaction=True)
def test_the_health_page_says_what_needs_a_look(settings, tmp_path):
    def readings():
        return {each.name: each[1:3] for each in staff.get("/admin/health/").context["readings"]}

    settings.DATA_DIR, staff = tmp_path, member("mod")
    start_match(turn_seconds=DAY)
    settings.SENDS_MAIL = False
    assert readings()["Letters"] == ("None are sent: set EMAIL_URL.", False)
    settings.SENDS_MAIL = True
    before = readings()
    assert (before["Last backup on this machine"], before["Letters"][1]) == (
        ("Never: run “tapete backup FILE”.", False),
        True,
    )
    call_command("backup", tmp_path / "backup")
    Notice.objects.filter(pk=Notice.objects.to_mail().first().pk).update(attempts=2)
    after = readings()
    assert after["Last backup on this machine"][1]
    assert (after["Letters"][0].endswith("Failing: 1."), after["Letters"][1]) == (True, True)
    letters.note_trouble("421 Try later", timedelta(minutes=1))
    assert readings()["Letters"] == (after["Letters"][0], False)


def test_the_health_page_says_why_a_daily_backup_failed(db, settings, tmp_path):
    settings.DATA_DIR, staff = tmp_path, member("mod")
    assert "daily backup failed" not in staff.get("/admin/health/").text
    (tmp_path / backups.LAST_FAILURE).write_text("The disk has no room.")
    readings = staff.get("/admin/health/").context["readings"]
    assert ("Why the daily backup failed", "The disk has no room.", False, "") in readings
