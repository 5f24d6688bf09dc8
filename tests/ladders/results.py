"""Rated results for tests: real matches, decided by who resigns first after the opening."""

from functools import partial

from django.utils import timezone

from accounts.models import User
from accounts.names import name_key
from games.ladders import listing, ranking
from games.ladders.models import ALL_TIME, Section, Standing
from games.ladders.rating import all_time_ladder
from games.ladders.rebuild import rebuild
from games.lobby import seating
from games.matches.commands import perform
from games.matches.models import Match
from games.moderation.voiding import mark_void
from tests.play import person, play_until

FOUR = ("ana", "boris", "carmen", "dasha")


def start_rated(*names, **fields):
    """As the queue would seat them: two play Drunkard, and more play President."""
    game = "drunkard" if len(names) == 2 else "president"
    fields = {"turn_seconds": 86400, "rated": True, "paired": True, **fields}
    match = Match.objects.create(game=game, size=len(names), **fields)
    users = [person(name) for name in names]
    return perform(match.pk, lambda table: [seating.join(table, user) for user in users])


def resign(table, *names):
    users = [person(name) for name in names]
    return perform(table.match.pk, lambda table: [seating.leave(table, user) for user in users])


def past_opening(table):
    opening = table.match.rules.ranked.opening
    return play_until(table, lambda table: table.position.stage > opening)


def finish(*names, times=1, **fields):
    """Rated matches that end in this order, the winner first. Gives the last of them."""
    for _ in range(times):
        table = resign(past_opening(start_rated(*names, **fields)), *reversed(names[1:]))
    return table.match


def resignation(table, name):
    return table.match.pk, partial(seating.leave, user=person(name))


def standing(name, game="president", season=ALL_TIME):
    return Standing.objects.get(user__username=name, ladder__game=game, ladder__season=season)


def listed(game="president", season=ALL_TIME, section=Section.RANKED):
    rows = ranking.Ranking(ranking.find_ladder(game, season), section)[:]
    return [(row.rank, row.standing.user.username) for row in rows]


def crowd(records, game="president", stem="p"):
    """Puts a new player on the all-time ladder for each (rating, matches), with no matches."""
    names = [f"{stem}{number:03}" for number in range(len(records))]
    users = User.objects.bulk_create(User(username=name, name_key=name_key(name)) for name in names)
    ladder, now, standings = all_time_ladder(game), timezone.now(), []
    for user, (rating, matches) in zip(users, records, strict=True):
        new = Standing(ladder=ladder, user=user, score=rating, mu=rating, sigma=100)
        new.matches, new.last_played = matches, now
        new.played, new.played_with_established, new.established = matches, matches, matches >= 5
        new.section = listing.section_for(new, user, now)
        standings.append(new)
    listing.save(standings, listing.RungCounts())
    return users


def void(match):
    mark_void(match)
    rebuild([match.game])
