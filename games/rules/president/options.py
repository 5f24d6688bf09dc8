from games.rules.errors import MalformedError
from games.rules.events import Json
from games.rules.options import Option
from games.rules.phrase import gettext_noop

OPTIONS = (
    Option("hands", range(1, 31), label=gettext_noop("Hands to play")),
    Option("goal", range(1, 101), label=gettext_noop("Or play to a score")),
    Option(
        "pack",
        {40: gettext_noop("40 cards"), 48: gettext_noop("48 cards, with eights and nines")},
        label=gettext_noop("Pack"),
    ),
    Option(
        "packs",
        {1: gettext_noop("One pack"), 2: gettext_noop("Two packs")},
        label=gettext_noop("Number of packs"),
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
