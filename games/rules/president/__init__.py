from games.rules.game import Game, Ranked
from games.rules.options import Preset
from games.rules.phrase import gettext_noop
from games.rules.president.chances import chance_to_beat
from games.rules.president.narration import explain, narrate
from games.rules.president.options import OPTIONS, PRESETS, with_defaults
from games.rules.president.orders import PresidentOrders
from games.rules.president.plain import plain_move
from games.rules.president.position import President
from games.rules.president.visibility import seen_by

PRESIDENT = Game(
    name="president",
    title=gettext_noop("President"),
    seats=range(2, 11),
    usual_seats=4,
    pure_chance=False,
    has_tracker=True,
    has_posts=True,
    ranked=Ranked(
        seats=range(3, 7), lengths={"hands": 3, "goal": 10}, bot="hard", chance=chance_to_beat
    ),
    options=OPTIONS,
    presets=PRESETS,
    short=Preset(
        "one_hand",
        gettext_noop("One hand only"),
        gettext_noop("The shortest match. It cannot be rated."),
        {"hands": 1},
    ),
    for_children={"titles": "polite"},
    with_defaults=with_defaults,
    position=President,
    orders=PresidentOrders(),
    seen_by=seen_by,
    plain_move=plain_move,
    narrate=narrate,
    explain=explain,
    during=gettext_noop("in hand %(number)s"),
)
