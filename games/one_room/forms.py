from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import LONGEST_NAME
from games.lobby.tables import TablePlan
from games.matches import clocks
from games.rules import GAMES
from games.site.figures import turn_limit

MOST_SEATS = max(game.seats[-1] for game in GAMES.values())


class RoomForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(name, gettext(game.title)) for name, game in GAMES.items()],
        initial=lambda: next(iter(GAMES)),
        widget=forms.RadioSelect,
    )
    seats = forms.TypedChoiceField(
        label=_("People in all"),
        choices=[(count, count) for count in range(2, MOST_SEATS + 1)],
        coerce=int,
        initial=4,
    )
    companions = forms.CharField(
        label=_("Who else plays on this device?"),
        help_text=_("Their names, with commas between them. The rest join with their own phones."),
        max_length=(LONGEST_NAME + 2) * MOST_SEATS,
        required=False,
    )
    turn_seconds = forms.TypedChoiceField(
        label=_("Clock"),
        choices=lambda: [(each or "", turn_limit(each)) for each in (None, *clocks.LIVE_PRESETS)],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, *args: Any, asks_name: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not asks_name:
            del self.fields["name"]

    def clean_companions(self) -> list[str]:
        return [name for name in map(str.strip, self.cleaned_data["companions"].split(",")) if name]

    @property
    def plan(self) -> TablePlan:
        chosen = self.cleaned_data
        return TablePlan(
            game=chosen["game"],
            seats=max(chosen["seats"], 1 + len(chosen["companions"])),
            options=GAMES[chosen["game"]].for_children,
            turn_seconds=chosen["turn_seconds"],
            private=True,
        )
