"""Setting up and playing matches in the test's own database, through the real commands."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

from django.db import connection

from accounts.models import User
from games.lobby import seating
from games.lobby.tables import TablePlan, open_table
from games.matches import log, moves, store
from games.matches.commands import perform
from games.rules.errors import RefusalError

NAMES = ("ana", "boris", "carmen", "dasha", "eva", "fedor", "gala", "hugo", "inga", "juan")


def person(name):
    """The account of this name, made if need be."""
    return User.objects.named(name).first() or User.objects.create_user(name, f"{name}@example.org")


def start_match(game="president", people=2, bots=(), **plan):
    """A table in play. `people` is a number, or a list of users."""
    host, *guests = [person(name) for name in NAMES[:people]] if type(people) is int else people
    plan.setdefault("seats", 1 + len(guests) + len(bots))
    table = open_table(host, TablePlan(game=game, bots=bots, **plan))
    for guest in guests:
        table = perform(table.match.pk, partial(seating.join, user=guest))
    return table


def fresh(table):
    return store.read(table.match.pk)


def send(table, number, move, seq=None):
    """The move of the person in a seat, chosen from this table's view."""
    body = {**move, "seq": table.progress.seq if seq is None else seq}
    return perform(
        table.match.pk,
        partial(moves.move, user=table.seats[number].holder, body=body, acting_as=number),
    )


def plain_turn(table):
    """The plain player's move for the first seat to act, whether a person's or a bot's."""
    number = min(table.progress.turns)
    chosen = table.match.rules.plain_move(table.position.view(number))
    if table.seats[number].has_person:
        return send(table, number, chosen)
    seq = table.progress.seq
    return perform(table.match.pk, partial(moves.bot_move, number=number, seq=seq, chosen=chosen))


def play_until(table, reached=lambda table: False):
    """Plain moves for everyone until `reached`, or the end. They share a commit, for speed."""

    def play(table):
        while table.in_play and not reached(table):
            number = min(table.progress.turns)
            table.play(number, table.match.rules.plain_move(table.position.view(number)))

    return perform(table.match.pk, play)


def in_exchange(table):
    return bool(table.position.unanswered_tributes)


def at_once(*actions):
    """Races the actions, each on its own connection. A refusal is returned like a result."""
    line = Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            line.wait()
            return action()
        except RefusalError as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def act(table, number, command, **arguments):
    """Any command, from the person in a seat."""
    return perform(table.match.pk, partial(command, user=table.seats[number].user, **arguments))


def logged(table, kind):
    return [event for event in log.events_of(fresh(table).match) if event["type"] == kind]
