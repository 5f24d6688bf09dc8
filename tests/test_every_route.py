"""Every route of the URL configuration, tried by each kind of visitor against one live match."""

import json
import re
from functools import partial
from warnings import catch_warnings

import pytest
from django.core.cache import cache
from django.db import transaction
from django.db.models import F
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from accounts import guests
from accounts.models import ApiToken
from games.matches import leaving
from games.matches.commands import perform
from games.matches.models import LoggedEvent, Match, Seat
from games.series import claims, rematches
from tests.play import person, plain_turn, start_match

CARD = re.compile(r"(?<![\w%/.-])(?:1[0-2]|[1-9])[oceb]\b(?![-.]\w)")


def routes(patterns=None, prefix=""):
    """Each as a template such as /m/%(match_id)s/, and the names in it."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + each.pattern.regex.pattern.removeprefix("^")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, regex)
        else:
            yield normalize(regex)[0]


class Scene:
    """Four at a President table. One has left, and the victim is the one whose turn it is."""

    def __init__(self):
        table = plain_turn(start_match("president", people=4, turn_seconds=60))
        [turn] = table.progress.turns
        self.victim = table.seats[turn].user
        self.neighbour, self.leaver, _ = (user for user in table.users if user != self.victim)
        self.table = perform(table.match.pk, partial(leaving.resign, user=self.leaver))
        self.move = {**self.table.position.view(turn)["legal"][0], "seq": self.table.match.seq}
        self.series = rematches.series_of(self.table.match)
        self.claimant = guests.create("", "")  # asks for the victim's seat, and has no answer yet
        perform(table.match.pk, partial(claims.claim, user=self.claimant, number=turn))
        self.token = ApiToken.objects.issue(self.victim, "private")

    def addresses(self, **also_known):
        known = also_known | {
            "id": self.table.match.pk,
            "match_id": self.table.match.pk,
            "game": "president",
            "name": self.victim.username,
            "season": "2027-Q1",
            "token_id": self.victim.api_tokens.get().pk,
        }
        found = {
            "/" + text % {name: known.get(name, 1) for name in names} for text, names in routes()
        }
        seat = self.table.seat_of(self.victim.pk)
        as_the_victim = {f"{each}?seat={seat}" for each in found if known["id"] in each}
        return sorted(found | {each for each in as_the_victim if each.startswith("/api/")})

    def hidden_from(self, user):
        own = self.table.seat_of(user and user.pk)
        views = (self.table.position.view(seat) for seat in range(4) if seat != own)
        return {card for view in views for card in view["hand"]}

    def rearrange(self, cards):
        """Puts each of these cards in the place of the next, in the log and in its cache."""
        ring = sorted(cards)
        swap = dict(zip(ring, ring[1:] + ring[:1], strict=True))

        def swapped(text):
            return CARD.sub(lambda card: swap.get(card[0], card[0]), text)

        Match.objects.update(state=swapped(Match.objects.get().state), revision=F("revision") + 1)
        deal = LoggedEvent._base_manager.filter(data__type="deal")
        deal.update(data=json.loads(swapped(json.dumps(deal.get().data))))

    def what_is_the_victims(self):
        seat = Seat.objects.filter(match=self.table.match, user=self.victim)
        return (
            list(seat.values_list("left", "orders", "wants_cancel", "turn", "user__is_active")),
            ApiToken.objects.filter(user=self.victim).count(),
        )

    def match_row(self):
        return Match.objects.filter(pk=self.table.match.pk).values_list("seq", "status").get()


def text_of(response):
    with catch_warnings(action="ignore"):  # that an asynchronous download is read synchronously
        return b"".join(response).decode(errors="replace")


def visits(client, address, body):
    """The address by each method that it takes, with the visitor still signed in for each."""
    if address.startswith("/api/"):
        methods = [(m, body, "application/json") for m in ("POST", "PUT", "DELETE")]
    else:
        methods = [] if address.startswith("/admin/") else [("POST", {}, None)]
    session = {name: each.value for name, each in client.cookies.items()}
    for method, data, kind in [("GET", None, None), *methods]:
        with transaction.atomic():
            send = getattr(client, method.lower())
            yield method, send(address, data, **({"content_type": kind} if kind else {}))
            transaction.set_rollback(True)
        client.cookies.clear()
        client.cookies.load(session)


@pytest.mark.parametrize("role", ["stranger", "claimant", "spectator", "neighbour", "leaver"])
@pytest.mark.sweep
def test_no_route_fails_shows_what_is_hidden_or_lets_one_act_for_another(role, time, settings):
    settings.RATE_LIMITS = False
    scene, client = Scene(), Client()
    outsiders = {"stranger": None, "spectator": person("zoe")}
    user = outsiders.get(role, getattr(scene, role, None))
    if user:
        client.force_login(user)
    secrets = (scene.table.match.secret, scene.token, scene.victim.email)
    before, row, hidden = scene.what_is_the_victims(), scene.match_row(), scene.hidden_from(user)
    addresses, suspects = scene.addresses(series_id=scene.series.pk), {}
    assert f"/api/v1/matches/{scene.table.match.pk}/moves" in addresses
    for address in addresses:
        cards = []
        for method, response in visits(client, address, scene.move):
            where, text, status = f"{method} {address}", text_of(response), response.status_code
            assert status < 500, where
            assert not [secret for secret in secrets if secret in text], where
            cards.append(CARD.findall(text))
            # Beginning a daily board deals cards of its own, and others after each rollback.
            begins_a_board = method == "POST" and address.startswith("/api/v1/daily/boards/")
            if hidden.intersection(cards[-1]) and not begins_a_board:
                suspects[address] = cards
            if address.startswith("/admin/"):
                assert status in (302, 403), where
            elif method != "GET" and status not in (401, 404, 405):
                assert scene.what_is_the_victims() == before, where
                assert role == "neighbour" or scene.match_row() == row, where
            if role == "stranger" and address.startswith("/api/") and method != "GET":
                assert status in (401, 404, 405) or address.endswith(("docs", ".json")), where

    # A page may be decorated with cards, or name the whole pack. That owes nothing to the deal.
    scene.rearrange(hidden)
    cache.clear()
    for address, cards in suspects.items():
        again = [CARD.findall(text_of(each)) for _, each in visits(client, address, scene.move)]
        assert again == cards, address
