"""President's options, and the named sets of them."""

from games.rules.errors import MalformedError
from games.rules.events import Json
from games.rules.options import NO_YES, Option, Preset
from games.rules.phrase import gettext_noop

EQUAL = Option(
    "equal",
    {
        "no": gettext_noop("May not be played"),
        "allowed": gettext_noop("May be played"),
        "skips": gettext_noop("Skips the next player"),
    },
    label=gettext_noop("An equal rank"),
    help=gettext_noop(
        "Whether a play may equal the rank on the table. A skip is not a pass: it costs one turn."
    ),
    example=gettext_noop("With skips, a seven on a seven makes the next player lose a turn."),
    default="no",
)
PASSING = Option(
    "passing",
    {"free": gettext_noop("Lasts one turn"), "final": gettext_noop("Lasts the whole trick")},
    label=gettext_noop("A pass"),
    help=gettext_noop("Whether a player who has passed gets more turns in that trick."),
    example=gettext_noop("If it lasts the whole trick, pass on a five and you sit out the rest."),
    default="free",
)
TWOS = Option(
    "twos",
    {"high": gettext_noop("High"), "low": gettext_noop("Low")},
    label=gettext_noop("Twos"),
    help=gettext_noop("Twos rank above the aces, or else below the threes."),
    example=gettext_noop("With low twos, a three beats a two and the ace is the highest rank."),
    default="high",
)
TOP_CARD = Option(
    "top_card",
    {
        "2o": gettext_noop("The two of golds"),
        "1o": gettext_noop("The ace of golds"),
        "3o": gettext_noop("The three of golds"),
        "5o": gettext_noop("The five of golds"),
        "none": gettext_noop("No top card"),
    },
    label=gettext_noop("Top card"),
    help=gettext_noop(
        "The card that takes any trick at once, even alone, and is the best card for a tribute."
    ),
    example=gettext_noop("If it is the five of golds, that one card beats three aces."),
    default="2o",
)
HIGHEST_CUTS = Option(
    "highest_cuts",
    NO_YES,
    label=gettext_noop("The highest rank cuts"),
    help=gettext_noop("A legal play of the highest rank in force takes the trick at once."),
    example=gettext_noop("A pair of twos on any lower pair ends the trick there and then."),
    default=False,
)
REVOLUTION = Option(
    "revolution",
    NO_YES,
    label=gettext_noop("Revolutions"),
    help=gettext_noop(
        "Any play of four cards reverses the order of the ranks at once, until the next such play"
        " or the end of the hand. The top card stays on top."
    ),
    example=gettext_noop("After four sixes, a four beats a rey."),
    default=False,
)
GIVE_BACK = Option(
    "give_back",
    {"any": gettext_noop("Any cards"), "worst": gettext_noop("The lowest cards")},
    label=gettext_noop("Given back for a tribute"),
    help=gettext_noop("Where the lowest cards must go back, the table gives them for you."),
    example=gettext_noop("With the lowest, a president who holds a three and a four returns them."),
    default="any",
)
FIRST_LEAD = Option(
    "first_lead",
    {"last": gettext_noop("The last player"), "president": gettext_noop("The president")},
    label=gettext_noop("Leads after the exchange"),
    help=gettext_noop("The holder of the three of golds always leads the first hand."),
    example=gettext_noop("With the president, whoever won the first hand opens the second."),
    default="last",
)
TITLES = Option(
    "titles",
    {"folk": gettext_noop("Traditional"), "polite": gettext_noop("Polite")},
    label=gettext_noop("Titles"),
    help=gettext_noop("The traditional word for the last place is rude. Only the words change."),
    example=gettext_noop("With polite titles, everyone sees the last player as the pauper."),
    default="folk",
)

OPTIONS = (
    Option(
        "hands",
        range(1, 31),
        label=gettext_noop("Hands to play"),
        help=gettext_noop("Usually 3."),
        example=gettext_noop("With 1, a single hand settles the match."),
    ),
    Option(
        "goal",
        range(1, 101),
        label=gettext_noop("Or play to a score"),
        help=gettext_noop("The match ends when one player leads with at least that score."),
        example=gettext_noop("With 10, you play on until the leader has ten points."),
    ),
    Option(
        "pack",
        {40: gettext_noop("40 cards"), 48: gettext_noop("48 cards, with eights and nines")},
        label=gettext_noop("Pack"),
        help=gettext_noop("Usually 48 cards for six players, and otherwise 40."),
        example=gettext_noop("With 48 cards, four players hold twelve each."),
    ),
    Option(
        "packs",
        {1: gettext_noop("One pack"), 2: gettext_noop("Two packs")},
        label=gettext_noop("Number of packs"),
        help=gettext_noop("Usually two for seven or more players."),
        example=gettext_noop("With two packs, there are eight cards of each rank."),
        ours=True,
    ),
    EQUAL,
    PASSING,
    TWOS,
    TOP_CARD,
    HIGHEST_CUTS,
    REVOLUTION,
    GIVE_BACK,
    FIRST_LEAD,
    TITLES,
)

PRESETS = (
    Preset(
        "skips",
        gettext_noop("Skips"),
        gettext_noop("Play an equal rank, and the next player loses a turn."),
        {"equal": "skips"},
    ),
    Preset(
        "twos_cut",
        gettext_noop("Twos cut"),
        gettext_noop("Twos take the trick at once, and whoever passes is out of the trick."),
        {"highest_cuts": True, "passing": "final"},
    ),
    Preset(
        "revolution",
        gettext_noop("Revolutions"),
        gettext_noop("Four of a kind turn the order of the ranks upside down."),
        {"revolution": True},
    ),
    Preset(
        "privilege",
        gettext_noop("Privilege"),
        gettext_noop("The president gives back the lowest cards, and leads as well."),
        {"give_back": "worst", "first_lead": "president"},
    ),
)


def with_defaults(seats: int, chosen: Json) -> Json:
    if "hands" in chosen and "goal" in chosen:
        raise MalformedError(gettext_noop("choose a number of hands or a goal, not both"))
    return {
        "pack": 48 if seats == 6 else 40,
        "packs": 2 if seats >= 7 else 1,
        "hands": None if "goal" in chosen else 3,
        "goal": None,
        **chosen,
    }
