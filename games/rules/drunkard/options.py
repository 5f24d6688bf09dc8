"""Drunkard's options, and the named sets of them."""

from games.rules.events import Json
from games.rules.options import NO_YES, Option, Preset
from games.rules.phrase import gettext_noop

MOST_BATTLES = 5000

DISPUTE = Option(
    "dispute",
    {"tied": gettext_noop("Those who tied"), "everyone": gettext_noop("Everyone who flipped")},
    label=gettext_noop("Who goes on in a dispute"),
    help=gettext_noop("It matters only with three or more players in a battle."),
    example=gettext_noop("With everyone, after two kings and a seven all three flip again."),
    default="tied",
)
AIM = Option(
    "aim",
    {"collect": gettext_noop("Collect the cards"), "shed": gettext_noop("Get rid of the cards")},
    label=gettext_noop("The aim"),
    help=gettext_noop("The play is the same either way, but the places are reversed."),
    example=gettext_noop("When the aim is to get rid of them, the first player out wins."),
    default="collect",
)

OPTIONS = (
    Option(
        "pack",
        {
            32: gettext_noop("32 cards, from the seven"),
            36: gettext_noop("36 cards, from the six"),
            52: gettext_noop("52 cards"),
            54: gettext_noop("54 cards, with jokers"),
        },
        label=gettext_noop("Pack"),
        help=gettext_noop("Usually 36 cards for two or three players, and otherwise 52."),
        example=gettext_noop("With 54 cards, the two jokers beat everything."),
    ),
    Option(
        "low_beats_ace",
        NO_YES,
        label=gettext_noop("The lowest card beats the ace"),
        help=gettext_noop(
            "When an ace is showing, the pack's lowest rank counts above it, though below a joker."
            " Usually only with 36 cards."
        ),
        example=gettext_noop("A six takes an ace, but a seven takes a six."),
    ),
    Option(
        "style",
        {
            "centre": gettext_noop("Everyone at once"),
            "neighbour": gettext_noop("Neighbours, in pairs"),
        },
        label=gettext_noop("Who battles"),
        help=gettext_noop(
            "Usually everyone at once. Between neighbours, the dealer attacks first, and the attack"
            " moves on by one player after each battle."
        ),
        example=gettext_noop("Between neighbours, you battle only the next player."),
        ours=True,
    ),
    Option(
        "face_down",
        range(4),
        label=gettext_noop("Cards laid face down in a dispute"),
        help=gettext_noop("Usually 1."),
        example=gettext_noop("With 0, the next face-up cards settle a tie."),
    ),
    DISPUTE,
    Option(
        "short",
        {
            "last_card": gettext_noop("The last card goes face up"),
            "lose": gettext_noop("The player drops out"),
        },
        label=gettext_noop("With too few cards for a dispute"),
        help=gettext_noop("Usually the last card goes face up."),
        example=gettext_noop("By the stricter rule, one card left is not enough to go on."),
    ),
    Option(
        "pickup",
        {
            "winner_first": gettext_noop("The taker's first"),
            "loser_first": gettext_noop("The others' first"),
            "seat": gettext_noop("In seat order"),
        },
        label=gettext_noop("Taken cards go under the pile"),
        help=gettext_noop("Usually the taker's first."),
        example=gettext_noop(
            "With the others' first, the card that you took returns before yours."
        ),
    ),
    Option(
        "until",
        {
            "one_left": gettext_noop("One player is left"),
            "first_out": gettext_noop("The first player is out"),
        },
        label=gettext_noop("Play until"),
        help=gettext_noop(
            "Usually until one player is left. Between neighbours that takes very long, so there it"
            " is until the first player is out."
        ),
        example=gettext_noop("Until the first is out, one empty pile ends a match of four."),
    ),
    Option(
        "max_battles",
        range(1, MOST_BATTLES + 1),
        label=gettext_noop("Battles at most"),
        help=gettext_noop("Usually 1,000."),
        example=gettext_noop("With 50, the piles are counted after the fiftieth battle."),
    ),
    AIM,
)

PRESETS = (
    Preset(
        "quick",
        gettext_noop("Quick"),
        gettext_noop("It ends when the first player is out, or after 50 battles."),
        {"until": "first_out", "max_battles": 50},
    ),
    Preset(
        "giveaway",
        gettext_noop("Giveaway"),
        gettext_noop("The first player to get rid of every card wins."),
        {"aim": "shed", "until": "first_out"},
    ),
    Preset(
        "high_stakes",
        gettext_noop("High stakes"),
        gettext_noop("Everyone joins a dispute, and lays three cards face down."),
        {"dispute": "everyone", "face_down": 3},
    ),
)


def with_defaults(seats: int, chosen: Json) -> Json:
    pack = chosen.get("pack", 36 if seats <= 3 else 52)
    return {
        "pack": pack,
        "low_beats_ace": pack == 36,
        "style": "centre",
        "face_down": 1,
        "short": "last_card",
        # In seat order, many two-player deals never end.
        "pickup": "winner_first",
        # Most matches of neighbours would outlast the limit on battles.
        "until": "first_out" if chosen.get("style") == "neighbour" else "one_left",
        "max_battles": 1000,
        **chosen,
    }
