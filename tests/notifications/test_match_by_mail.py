"""Nobody here looks at the site unless a letter sends them there."""

from datetime import timedelta
from random import Random
from urllib.parse import urlsplit

from django.test import Client
from django.utils import timezone

from games.matches.models import Match
from games.rules import GAMES
from tests.mailbox import DAY, link_in, reader, text_of


class Correspondent:
    def __init__(self, user, *, waits_for_the_reminder=False):
        self.user, self.waits_for_the_reminder = user, waits_for_the_reminder
        self.browser = Client()
        self.browser.force_login(user)
        self.letters = []

    def post(self, path, **body):
        response = self.browser.post(path, body, content_type="application/json")
        assert response.status_code < 300, response.text
        return response.json()

    def read(self, letter):
        self.letters.append(letter)
        if "invites you" in letter["Subject"]:
            self.post(f"{self.follow(link_in(letter, 'Go to the table'))}/join")
        elif link := link_in(letter, "Play your turn"):
            if self.waits_for_the_reminder and "running out" not in letter["Subject"]:
                return
            self.play(self.follow(link))

    def follow(self, link):
        """Opens the page, and gives the address at which its script would then call the API."""
        assert self.browser.get(link).status_code == 200
        return f"/api/v1/matches/{urlsplit(link).path.split('/')[2]}"

    def play(self, match):
        view = self.browser.get(match).json()
        assert view["legal"] not in ([], [{"type": "pass"}]), "called back for nothing"
        while view["legal"]:
            chosen = GAMES["president"].plain_move(view)
            view = self.post(f"{match}/moves", seq=view["seq"], **chosen)


def test_a_whole_match_is_played_over_weeks_by_following_the_links_in_the_mail(mailbox, time):
    host, *guests = players = [
        Correspondent(reader("ana")),
        Correspondent(reader("boris", mail="digest", time_zone="Asia/Tokyo")),
        Correspondent(reader("carmen"), waits_for_the_reminder=True),
    ]
    by_address = {player.user.email: player for player in players}
    plan = {"game": "president", "seats": 3, "options": {"hands": 2}, "turn_seconds": 3 * DAY}
    match = Match.objects.get(pk=host.post("/api/v1/matches", private=True, **plan)["id"])
    Match.objects.update(secret="00" * 32)  # the same deals on every run
    for guest in guests:
        host.post(f"/api/v1/matches/{match.pk}/invitations", name=guest.user.username)

    habits, give_up = Random(1), timezone.now() + timedelta(days=365)
    while not all("is over" in "".join(map(text_of, player.letters[-1:])) for player in players):
        assert timezone.now() < give_up, "the match stalled"
        time.passes(hours=habits.uniform(6, 13))
        for letter in mailbox.collect():
            by_address[letter["To"]].read(letter)

    match.refresh_from_db()
    assert match.status == "finished"
    assert match.ended_at - match.started_at > timedelta(weeks=2)
    assert [seat.misses for seat in match.seats.all()] == [0, 0, 0]
    assert all("has started" in "".join(map(text_of, player.letters)) for player in players)
