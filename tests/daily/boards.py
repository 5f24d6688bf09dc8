"""Playing daily boards in a test."""

from operator import call

from games.daily import days, entering, house, scoring
from games.matches import leaving
from games.matches.jobs import pass_on
from tests.play import act, person, play_until


def board(number=1):
    return days.board_of(days.current(), number)


def begin(name, number=1):
    return entering.play(person(name), board(number))


def own_seat(table):
    return next(number for number, seat in enumerate(table.seats) if seat.joined == 0)


def finish(name, number=1):
    """With the plain move from every seat, so that all who finish take the same place."""
    table = play_until(begin(name, number))
    pass_on()
    return table


def resign(name, number=1):
    table = begin(name, number)
    table = act(table, own_seat(table), leaving.resign)
    pass_on()
    return table


def work():
    """All that the worker has to do for the daily deals."""
    days.current()
    while pass_on() or house.play_next(call) or days.close_due() or scoring.advance():
        pass
