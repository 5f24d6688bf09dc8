from itertools import count

import pytest

from games.bots import BOTS
from games.daily import days, entering
from games.daily.models import Board
from games.rules.progress import Progress


def plain_place(board):
    match = entering.match_for(board)
    progress = Progress(match.rules.start(4, match.house_rules))
    cards = entering.shuffle_of(board).deal(1, progress.position.pack, 4)
    progress, _ = progress.after({"type": "deal", "cards": cards})
    while progress.turns:
        [seat] = progress.turns
        move = match.rules.plain_move(progress.position.view(seat))
        progress, _ = progress.after({**move, "seat": seat})
    return progress.position.places[entering.seats_at(board)[0]]


@pytest.fixture(autouse=True)
def _quick_bots(monkeypatch, settings):
    """The hard bot's thinking is tested elsewhere, and the house plays only where asked."""
    monkeypatch.delitem(BOTS["president"], "hard")
    settings.HOUSE_ENTRANTS = False


@pytest.fixture
def day(time):
    """Today, on whose first board plain play does not come last."""
    day = days.current()
    board, secrets = Board.objects.get(number=1), (f"{n:064x}" for n in count(1))
    while plain_place(board) == 4:
        board.secret = next(secrets)
    board.save()
    return day
