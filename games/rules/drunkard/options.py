from games.rules.events import Json
from games.rules.options import Option
from games.rules.phrase import gettext_noop

MOST_BATTLES = 5000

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
    ),
    Option(
        "low_beats_ace",
        {True: gettext_noop("Yes"), False: gettext_noop("No")},
        label=gettext_noop("The lowest card beats the ace"),
    ),
    Option(
        "style",
        {
            "centre": gettext_noop("Everyone at once"),
            "neighbour": gettext_noop("Neighbours, in pairs"),
        },
        label=gettext_noop("Who battles"),
    ),
    Option("face_down", range(1, 4), label=gettext_noop("Cards laid face down in a dispute")),
    Option(
        "short",
        {
            "last_card": gettext_noop("The last card goes face up"),
            "lose": gettext_noop("The dispute is lost"),
        },
        label=gettext_noop("With too few cards for a dispute"),
    ),
    Option(
        "pickup",
        {
            "winner_first": gettext_noop("The winner's first"),
            "loser_first": gettext_noop("The losers' first"),
            "seat": gettext_noop("In seat order"),
        },
        label=gettext_noop("Won cards go under the pile"),
    ),
    Option(
        "until",
        {
            "one_left": gettext_noop("One player is left"),
            "first_out": gettext_noop("The first player is out"),
        },
        label=gettext_noop("Play until"),
    ),
    Option("max_battles", range(1, MOST_BATTLES + 1), label=gettext_noop("Battles at most")),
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
