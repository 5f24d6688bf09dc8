"""Cards of equal power are one move, and a stored reply never changes."""

import hashlib
import json
from functools import partial
from itertools import cycle

import pytest

from games.daily import entering, house, progress, replies
from games.daily.models import Attempt, Board, Reply
from games.lobby.creation import Player
from games.matches import bot_moves, leaving
from games.matches.jobs import pass_on
from games.rules import GAMES
from tests.daily.boards import begin, board, own_seat
from tests.play import act, person, play_until


def powers(position, move):
    return sorted(map(position.power, move.get("cards", ())))


def single_cards(suit, position, seat):
    """Plays the lowest legal move, in the first or the last of the suits that would do."""
    legal = position.legal(seat)
    return [each for each in legal if powers(position, each) == powers(position, legal[0])][suit]


def fickle_bot():
    picks = cycle([0, -1, -1, 0, 0, -1, 0])
    return lambda question: question.args[2]["legal"][next(picks)]


def lines_in_two_suits():
    ask = fickle_bot()
    return [house.play_through(board(), partial(single_cards, suit), ask) for suit in (0, -1)]


def test_only_the_top_card_has_a_power_of_its_own():
    position = GAMES["president"].start(4)
    assert list(map(position.power, ["6b", "6c", "2c", "2e", "2o"])) == ["6", "6", "2", "2", "2o"]


def test_another_suit_meets_the_same_replies(day):
    own = entering.seats_at(board())[0]
    one, other = lines_in_two_suits()
    assert one != other
    assert [e for e in one if e.get("seat") != own] == [e for e in other if e.get("seat") != own]


@pytest.mark.parametrize("by_suit", [False, True])
def test_lines_part_at_a_suit_only_where_suits_had_their_own_replies(day, by_suit):
    one, other = lines_in_two_suits()
    first_suit = next(at for at, event in enumerate(one) if event != other[at])
    own = entering.seats_at(board())[0]
    next_turn = next(at for at in range(first_suit + 1, len(one)) if one[at]["seat"] == own)
    Board.objects.update(replies_by_suit=by_suit)
    entering.begin(board(), Player(person("boris")), played=one)
    table = entering.begin(board(), Player(person("ana")), played=other[:next_turn])
    act(table, own, leaving.resign)
    pass_on()
    Attempt.objects.filter(user=person("boris")).update(place=1)
    parting = progress.parting(Attempt.objects.get(user=person("ana")))
    assert parting.own_move["type"] == ("play" if by_suit else "leave")


def test_a_board_from_before_the_upgrade_finds_the_replies_that_it_stored(day, monkeypatch):
    def bot_has_choice(table):
        [seat] = table.progress.turns
        has_played = table.position.trick_number > 0
        return has_played and seat != own_seat(table) and len(table.position.legal(seat)) > 1

    Board.objects.update(replies_by_suit=True)
    table = play_until(begin("ana"), bot_has_choice)
    [seat] = table.progress.turns
    moves = table.match.events.order_by("seq").values_list("data", flat=True)
    line = [["deal", None, []]] + [
        [each["type"], each["seat"], sorted(each.get("cards", []))]
        for each in moves
        if each["type"] in ("play", "pass")
    ]
    key = hashlib.sha256(json.dumps([board().secret, seat, "hard", line]).encode()).hexdigest()
    stored = Reply.objects.create(position=key, move=table.position.legal(seat)[-1]).move
    thinker = bot_moves.Thinker()
    monkeypatch.setattr(thinker.processes, "ask", None)
    assert thinker.think(table, seat).move() == replies.known(key) == stored
