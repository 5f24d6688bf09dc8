from games.rules.drunkard.comeback import is_comeback
from games.rules.drunkard.narration import explain, narrate
from games.rules.drunkard.options import OPTIONS, PRESETS, with_defaults
from games.rules.drunkard.orders import DrunkardOrders
from games.rules.drunkard.position import FLIP, Drunkard
from games.rules.drunkard.visibility import seen_by
from games.rules.game import Game, Ranked
from games.rules.phrase import gettext_noop

DRUNKARD = Game(
    name="drunkard",
    title=gettext_noop("Drunkard"),
    seats=range(2, 9),
    usual_seats=2,
    pure_chance=True,
    ranked=Ranked(seats=range(2, 3), lengths={}, opening=10, is_comeback=is_comeback),
    options=OPTIONS,
    presets=PRESETS,
    with_defaults=with_defaults,
    position=Drunkard,
    orders=DrunkardOrders(),
    seen_by=seen_by,
    plain_move=lambda view: FLIP,
    narrate=narrate,
    explain=explain,
    during=gettext_noop("in battle %(number)s"),
)
