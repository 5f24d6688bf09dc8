from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from games.bots.president.puzzles import puzzles_from
from games.bots.president.sight import distinct
from games.puzzles import stock, tries
from games.rules.president import PRESIDENT

LINES = stock.FILE.read_text().splitlines()


def test_there_are_300_of_several_themes_and_the_plain_move_solves_at_most_a_quarter():
    puzzles, plain = list(map(stock.puzzle_in, LINES)), 0
    for puzzle in puzzles:
        move = PRESIDENT.plain_move(tries.table_of(puzzle, []).shown()["view"])
        plain += any(
            sorted(move.get("cards", ())) == sorted(m.get("cards", ())) for m in puzzle.solutions
        )
    assert len({puzzle.pk for puzzle in puzzles}) >= 300
    assert len({puzzle.theme for puzzle in puzzles}) >= 6
    assert plain <= len(puzzles) / 4


def test_the_seed_makes_the_shipped_ones():
    assert [stock.line_of(each) for each in islice(puzzles_from(1), 2)] == LINES[:2]


def goes_out_first(position, seat, move, known):
    """By plain search of the real rules, with the cards as they lie."""
    mover = position.turn
    if len(move.get("cards", ())) == len(position.cards[mover]):
        return mover == seat
    after, _ = position.apply(move | {"seat": mover})
    if (key := (after.cards, after.turn, after.trick[-after.seats :])) not in known:
        moves = distinct(after.legal(after.turn), after.order)
        outcomes = (goes_out_first(after, seat, each, known) for each in moves)
        known[key] = (any if after.turn == seat else all)(outcomes)
    return known[key]


@pytest.mark.parametrize("line", LINES[::12], ids=range(len(LINES[::12])))
def test_the_solutions_win_wherever_the_unseen_cards_lie_and_no_other_move_does(line):
    puzzle, random = stock.puzzle_in(line), Random(line)
    table = tries.table_of(puzzle, [])
    position, seat, known = table.position, puzzle.seat, {}
    wins = [move for move in position.legal(seat) if goes_out_first(position, seat, move, known)]
    assert wins == puzzle.solutions
    for _ in range(5):
        unseen = random.sample(table.unseen(), len(table.unseen()))
        cards = [
            h if s == seat else tuple(unseen.pop() for _ in h) for s, h in enumerate(position.cards)
        ]
        assert goes_out_first(replace(position, cards=tuple(cards)), seat, wins[0], {})
