"""Which picture a card's code stands for, and what it is called."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import get_text_list
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.rules.phrase import Phrase

_HEIGHTS = {"spanish": 308, "french": 280}  # of a card 200 wide
_SPANISH_SUITS = {
    "o": _("%(rank)s of golds"),
    "c": _("%(rank)s of cups"),
    "e": _("%(rank)s of swords"),
    "b": pgettext_lazy("Spanish suit", "%(rank)s of clubs"),
}
_FRENCH_SUITS = {
    "S": _("%(rank)s of spades"),
    "H": _("%(rank)s of hearts"),
    "D": _("%(rank)s of diamonds"),
    "C": pgettext_lazy("French suit", "%(rank)s of clubs"),
}
_SPANISH_RANKS = {
    "1": pgettext_lazy("Spanish card", "ace"),
    "10": pgettext_lazy("Spanish card", "sota"),
    "11": pgettext_lazy("Spanish card", "caballo"),
    "12": pgettext_lazy("Spanish card", "rey"),
}
_SPANISH_NUMBERS = {
    "2": pgettext_lazy("Spanish card", "two"),
    "3": pgettext_lazy("Spanish card", "three"),
    "4": pgettext_lazy("Spanish card", "four"),
    "5": pgettext_lazy("Spanish card", "five"),
    "6": pgettext_lazy("Spanish card", "six"),
    "7": pgettext_lazy("Spanish card", "seven"),
    "8": pgettext_lazy("Spanish card", "eight"),
    "9": pgettext_lazy("Spanish card", "nine"),
}
_SPANISH_PLURALS = {
    "1": pgettext_lazy("a pair of", "aces"),
    "2": pgettext_lazy("a pair of", "twos"),
    "3": pgettext_lazy("a pair of", "threes"),
    "4": pgettext_lazy("a pair of", "fours"),
    "5": pgettext_lazy("a pair of", "fives"),
    "6": pgettext_lazy("a pair of", "sixes"),
    "7": pgettext_lazy("a pair of", "sevens"),
    "8": pgettext_lazy("a pair of", "eights"),
    "9": pgettext_lazy("a pair of", "nines"),
    "10": pgettext_lazy("a pair of", "sotas"),
    "11": pgettext_lazy("a pair of", "caballos"),
    "12": pgettext_lazy("a pair of", "reyes"),
}
_SETS = {2: _("a pair of %(ranks)s"), 3: _("three %(ranks)s"), 4: _("four %(ranks)s")}
_FRENCH_RANKS = {
    "A": pgettext_lazy("French card", "ace"),
    "J": pgettext_lazy("French card", "jack"),
    "Q": pgettext_lazy("French card", "queen"),
    "K": pgettext_lazy("French card", "king"),
}
_JOKERS = {"XR": _("red joker"), "XB": _("black joker")}


@dataclass(frozen=True)
class Face:
    deck: str
    symbol: str  # its id in the deck's sprite
    name: str

    @property
    def height(self) -> int:
        return _HEIGHTS[self.deck]


def face_of(code: str, language: str | None, top_card: str = "2o") -> Face:
    """`code` is a card of either game, or "back-spanish" or "back-french"."""
    if code.startswith("back-"):
        return Face(code.removeprefix("back-"), "card-back", gettext("a card face down"))
    rank, suit = code[:-1], code[-1]
    if suit in _SPANISH_SUITS:
        name = _SPANISH_SUITS[suit] % {"rank": _SPANISH_RANKS.get(rank, rank)}
        look = "" if top_card == "2o" else {"2o": "-plain", top_card: "-top"}.get(code, "")
        return Face("spanish", f"card-{code}{look}", name)
    symbol = f"card-{code}-ru" if language == "ru" and rank.isalpha() else f"card-{code}"
    if code in _JOKERS:
        return Face("french", symbol, str(_JOKERS[code]))
    return Face("french", symbol, _FRENCH_SUITS[suit] % {"rank": _FRENCH_RANKS.get(rank, rank)})


def is_drawn(code: str) -> bool:
    """A game may have a pack of its own, whose cards have no picture and go by their codes."""
    return code in _JOKERS or code[-1] in _SPANISH_SUITS | _FRENCH_SUITS


def name_of(code: str) -> str:
    return face_of(code, None).name if is_drawn(code) else code


def in_words(phrase: Phrase) -> str:
    """The rules speak of cards by their codes."""
    for key in ("card", "cards"):
        if codes := phrase.values.get(key):
            phrase.values[key] = ", ".join(map(name_of, str(codes).split()))
    return phrase.render(gettext)


def cards_name(cards: Sequence[str]) -> str:
    """Names some Spanish cards within a sentence: "the seven of cups", "a pair of sevens"."""
    ranks = [card[:-1] for card in cards]
    if len(set(ranks)) == 1 and len(cards) in _SETS:
        return _SETS[len(cards)] % {"ranks": _SPANISH_PLURALS[ranks[0]]}
    words = _SPANISH_NUMBERS | _SPANISH_RANKS
    names = (_SPANISH_SUITS[card[-1]] % {"rank": words[card[:-1]]} for card in cards)
    each = [gettext("the %(card)s") % {"card": name} for name in names]
    return get_text_list(each, gettext("and"))
