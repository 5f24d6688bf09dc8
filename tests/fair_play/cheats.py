"""Rated matches, played through the real rules by people who help a friend."""

import json
from io import StringIO

from django.core.management import call_command

from games.matches.commands import perform
from tests.ladders.results import start_rated


def play(*names, passes=lambda player, owner: False, **fields):
    """Everyone makes the plain move, unless `passes` says to let the cards of `owner` stand."""

    def to_the_end(table):
        while table.in_play:
            view = table.position.view(seat := min(table.progress.turns))
            played = [table.seats[each["seat"]].name for each in view["table"] if "cards" in each]
            if played and passes(table.seats[seat].name, played[-1]):
                table.play(seat, {"type": "pass"})
            else:
                table.play(seat, table.match.rules.plain_move(view))

    return perform(start_rated(*names, **fields).match.pk, to_the_end).match


def soft_matches(times=3):
    """Boris never beats the cards of Ana."""
    names = ("ana", "boris", "carmen", "dasha")
    return [play(*names, passes=lambda *pair: pair == ("boris", "ana")) for _ in range(times)]


def listed():
    call_command("fair_play", "--json", stdout=(out := StringIO()))
    return json.loads(out.getvalue())


def flagged():
    return [(each["sign"], *each["players"]) for each in listed()]
