"""Running tournaments in the test's own database, through the API and the worker's steps."""

from datetime import timedelta

from django.utils import timezone

from games.matches import store
from games.matches.jobs import pass_on
from games.tournaments import rounds
from games.tournaments.models import Tournament
from tests.play import NAMES, play_until
from tests.visitor import Visitor

DAY = 86400
SHORT = {"game": "drunkard", "options": {"max_battles": 10}}


class Cup:
    """Olga organises it. It is by correspondence and of one hand, unless `plan` says otherwise."""

    def __init__(self, entrants=4, **plan):
        self.olga = Visitor("olga")
        usual = {"name": "Cup", "game": "president", "format": "swiss", "turn_seconds": DAY}
        if "game" not in plan and not plan.get("rated"):
            usual["options"] = {"hands": 1}
        made = self.olga.api("post", "/tournaments", **usual | plan)
        assert made.status_code == 201, made.text
        self.id = made.json()["id"]
        self.address = f"/tournaments/{self.id}/"
        for name in NAMES[:entrants]:
            assert self.ask(name, "join").status_code == 200

    def ask(self, who, route, **body):
        return Visitor(who).api("post", f"/tournaments/{self.id}/{route}", **body)

    def started(self):
        answer = self.ask("olga", "start")
        assert answer.status_code == 200, answer.text
        return self

    @property
    def row(self):
        return Tournament.objects.get(pk=self.id)

    @property
    def seen(self):
        return self.olga.api("get", f"/tournaments/{self.id}").json()

    def column(self, name):
        return {each["name"]: each[name] for each in self.seen["standings"]}

    def tables(self):
        """Those in play."""
        playing = self.row.pairings.filter(match__status="playing")
        return [store.read(each.match_id) for each in playing]

    def play_round(self):
        for table in self.tables():
            play_until(table)
        work()

    def play_out(self):
        while self.tables():
            self.play_round()
        return self


def work():
    pass_on()
    rounds.visit_due()


def inbox_of(name):
    return Visitor(name).get("/inbox/").text


def in_minutes(count):
    return (timezone.now() + timedelta(minutes=count)).isoformat()
