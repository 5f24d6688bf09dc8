"""A player of any chosen strength up to the plain one's, for the demo and for testing ratings."""

from random import Random

from games.rules.events import Move
from games.rules.game import Game, Position


def move_with_care(game: Game, position: Position, seat: int, care: float, random: Random) -> Move:
    """Plays as the plain player with the chance `care`, and otherwise makes any legal move."""
    if random.random() < care:
        return game.plain_move(position.view(seat))
    return random.choice(position.legal(seat))
