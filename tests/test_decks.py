"""The card sprites are complete, self-contained and safe under a strict Content-Security-Policy."""

import gzip
import struct
from collections import Counter
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest

from games.rules.president.options import TOP_CARD

STATIC = Path(__file__).resolve().parent.parent / "games" / "static" / "games"
SVG = "{http://www.w3.org/2000/svg}"
SPANISH = "decks/spanish.svg"
FRENCH = "decks/french.svg"
SPRITES = [SPANISH, FRENCH]
ICONS = ["icons/icon.svg", "icons/icon-turn.svg"]

SUITS = {SPANISH: "oceb", FRENCH: "SHDC"}
RANKS = {SPANISH: [*range(1, 13)], FRENCH: [*range(2, 11), *"JQKA"]}
PIP_COUNTS = {
    SPANISH: {rank: rank for rank in range(1, 10)},
    FRENCH: {"A": 1} | {rank: rank for rank in range(2, 11)},
}
CYRILLIC = {"J": "ve", "Q": "de", "K": "K", "A": "te"}


@cache
def root(name):
    return ElementTree.parse(STATIC / name).getroot()


@cache
def by_id(name):
    return {element.get("id"): element for element in root(name).iter() if element.get("id")}


def drawn(name, part):
    """Yield the id of every shape that `part` draws, leaving out the corners' suit marks."""
    for use in by_id(name)[part].iter(f"{SVG}use"):
        target = use.get("href").removeprefix("#")
        yield target
        if not target.startswith("corners-"):
            yield from drawn(name, target)


def indices(name, card):
    return {part for part in drawn(name, card) if part.startswith("rank-")}


@pytest.mark.parametrize(("name", "view_box"), [(SPANISH, "0 0 200 308"), (FRENCH, "0 0 200 280")])
def test_every_code_has_its_symbol(name, view_box):
    codes = [f"{rank}{suit}" for rank in RANKS[name] for suit in SUITS[name]] + ["back"]
    if name == FRENCH:
        codes += [f"{rank}{suit}-ru" for rank in CYRILLIC for suit in SUITS[name]]
        codes += ["XR", "XB", "XR-ru", "XB-ru"]
    else:
        codes += ["2o-plain", *(f"{c}-top" for c in TOP_CARD.values if c not in ("2o", "none"))]
    expected = {f"card-{code}": view_box for code in codes}
    symbols = root(name).iter(f"{SVG}symbol")
    assert {symbol.get("id"): symbol.get("viewBox") for symbol in symbols} == expected


@pytest.mark.parametrize("name", SPRITES)
def test_ids_are_unique(name):
    ids = [element.get("id") for element in root(name).iter() if element.get("id")]
    assert [part for part, count in Counter(ids).items() if count > 1] == []


@pytest.mark.parametrize("name", SPRITES)
def test_every_reference_resolves_and_every_shape_is_used(name):
    references = {use.get("href") for use in root(name).iter(f"{SVG}use")}
    shapes = {f"#{part}" for part in by_id(name) if not part.startswith("card-")}
    assert references == shapes


@pytest.mark.parametrize("name", SPRITES + ICONS)
def test_only_plain_shapes_and_presentation_attributes(name):
    allowed = {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle", "ellipse"}
    for element in root(name).iter():
        assert element.tag.removeprefix(SVG) in allowed
        for attribute, value in element.attrib.items():
            assert attribute != "style"
            assert not attribute.startswith("on")
            assert "url(" not in value


@pytest.mark.parametrize("name", SPRITES)
def test_number_cards_show_their_number_of_pips(name):
    for suit in SUITS[name]:
        for rank, count in PIP_COUNTS[name].items():
            card = f"card-{rank}{suit}"
            pips = [part.split("-")[1] for part in drawn(name, card) if part.startswith("pip-")]
            assert pips == [suit] * count, card


@pytest.mark.parametrize(("name", "mark"), [(SPANISH, "mark"), (FRENCH, "corners")])
def test_corners_show_the_rank_and_suit(name, mark):
    for suit in SUITS[name]:
        for rank in RANKS[name]:
            card = f"card-{rank}{suit}"
            assert indices(name, card) == {f"rank-{rank}"}, card
            assert f"{mark}-{suit}" in drawn(name, card), card


def test_russian_cards_have_cyrillic_indices():
    for suit in SUITS[FRENCH]:
        for rank, letter in CYRILLIC.items():
            card = f"card-{rank}{suit}-ru"
            assert indices(FRENCH, card) == {f"rank-{letter}"}, card
            assert f"corners-{suit}" in drawn(FRENCH, card), card


@pytest.mark.parametrize(("suit", "breaks"), [("o", 0), ("c", 1), ("e", 2), ("b", 3)])
def test_breaks_in_the_frame_tell_the_suit(suit, breaks):
    # Each relative move lifts the pen once, and the top and bottom edges break alike.
    assert by_id(SPANISH)[f"pinta-{suit}"].get("d").count("m") == 2 * breaks
    for rank in RANKS[SPANISH]:
        assert f"pinta-{suit}" in drawn(SPANISH, f"card-{rank}{suit}")


@pytest.mark.parametrize("name", SPRITES)
def test_sprites_stay_small(name):
    assert len(gzip.compress((STATIC / name).read_bytes())) <= 25_000


@pytest.mark.parametrize(
    ("name", "size"),
    [("icon-192", 192), ("icon-512", 512), ("icon-maskable-512", 512), ("apple-touch-icon", 180)],
)
def test_raster_icons_have_their_size(name, size):
    data = (STATIC / "icons" / f"{name}.png").read_bytes()
    assert data.startswith(b"\x89PNG")
    assert struct.unpack(">II", data[16:24]) == (size, size)
