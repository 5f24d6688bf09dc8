"""Draws the picture of a link from the site's own cards. It has no text, so it needs no font."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import resvg_py

WIDTH, HEIGHT = 1200, 630
TALLEST_PILE = 10
_DECKS = Path(__file__).parents[1] / "static/games/decks"
_GOLD = "#e9c05c"
_CLOTH = (
    '<radialGradient id="cloth" r="0.75"><stop stop-color="#1c7a49"/>'
    '<stop offset="1" stop-color="#0f4a2c"/></radialGradient>'
    f'<rect width="{WIDTH}" height="{HEIGHT}" fill="url(#cloth)"/>'
    f'<rect x="24" y="24" width="{WIDTH - 48}" height="{HEIGHT - 48}" rx="48" fill="none" '
    f'stroke="{_GOLD}" stroke-opacity="0.6" stroke-width="3"/>'
)


class Picture(NamedTuple):
    """Cards are given by their symbols in the deck's sheet."""

    deck: str
    card_height: int  # of a card 200 wide
    hand: Sequence[str] = ()  # held in a fan
    plays: Sequence[Sequence[str]] = ()  # side by side on the table
    piles: Sequence[tuple[int, str]] = ()  # each is so many cards high, under this one
    seats: Sequence[bool] = ()  # whether each is taken


def png_of(picture: Picture) -> bytes:
    sheet = (_DECKS / f"{picture.deck}.svg").read_text().partition(">")[2].rpartition("</svg>")[0]
    parts = [*_plays(picture), *_hand(picture), *_piles(picture), *_seats(picture)]
    frame = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">'
    return resvg_py.svg_to_bytes(
        f"{frame}{sheet}{_CLOTH}{''.join(parts)}</svg>", skip_system_fonts=True
    )


def _card(picture: Picture, symbol: str, x: float, y: float, width: float, turn: str = "") -> str:
    """Centres a card on a point."""
    height = width * picture.card_height / 200
    box = f'x="{-width / 2}" y="{-height / 2}" width="{width}" height="{height}"'
    return (
        f'<g transform="{turn} translate({x} {y})">'
        f'<rect {box} rx="{width / 14}" opacity="0.25" transform="translate(-2 4)"/>'
        f'<use href="#{symbol}" {box}/></g>'
    )


def _spread(count: int, step: float) -> list[float]:
    return [(index - (count - 1) / 2) * step for index in range(count)]


def _hand(picture: Picture) -> Iterator[str]:
    width, y = (170, 450) if picture.plays else (220, 255 if picture.seats else 290)
    pivot = 2000 if picture.plays else 700
    angles = _spread(len(picture.hand), min(6000 / pivot, 48000 / pivot / (len(picture.hand) or 1)))
    for symbol, angle in zip(picture.hand, angles, strict=True):
        yield _card(
            picture, symbol, WIDTH / 2, y, width, f"rotate({angle} {WIDTH / 2} {y + pivot})"
        )


def _plays(picture: Picture) -> Iterator[str]:
    room = (WIDTH - 120) / (len(picture.plays) or 1)
    width, y = (150, 170) if picture.hand else (min(240, room * 0.7), HEIGHT / 2)
    for cards, middle in zip(
        picture.plays, _spread(len(picture.plays), min(room, 420)), strict=True
    ):
        step = min(width * 0.4, (room - width - 20) / len(cards))
        for symbol, offset in zip(cards, _spread(len(cards), step), strict=True):
            yield _card(picture, symbol, WIDTH / 2 + middle + offset, y, width)


def _piles(picture: Picture) -> Iterator[str]:
    room = min(230, (WIDTH - 120) / (len(picture.piles) or 1))
    width, most = room * 0.78, max((count for count, _ in picture.piles), default=0)
    height = width * picture.card_height / 200
    shown = min(most, TALLEST_PILE)
    step, floor = min(70, (HEIGHT - 130 - height) / (shown or 1)), HEIGHT - 65 - height / 2
    for (count, top), offset in zip(picture.piles, _spread(len(picture.piles), room), strict=True):
        layers = round(count * shown / (most or 1))
        for layer, symbol in enumerate([*["card-back"] * layers, top]):
            yield _card(picture, symbol, WIDTH / 2 + offset, floor - layer * step, width)


def _seats(picture: Picture) -> Iterator[str]:
    for taken, offset in zip(picture.seats, _spread(len(picture.seats), 84), strict=True):
        look = f'fill="{_GOLD}"' if taken else 'fill="none" stroke-dasharray="10 8"'
        yield (
            f'<circle cx="{WIDTH / 2 + offset}" cy="540" r="28" stroke="{_GOLD}" '
            f'stroke-width="5" {look}/>'
        )
