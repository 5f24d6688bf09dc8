"""The forms that open a table."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import clocks
from games.bots import LEVELS
from games.ladders import eligibility
from games.lobby.tables import TablePlan
from games.refusals import message_of
from games.rules.errors import RefusalError
from games.rules.game import Game
from games.rules.options import Option
from games.templatetags.house_rules import wording
from games.templatetags.tapete import turn_limit

FIRST_LEVEL = "easy"
USUAL_TURN_SECONDS = 60


def sentence_of(refusal: RefusalError) -> str:
    return f"{capfirst(message_of(refusal))}."


class BotsForm(forms.Form):
    level = forms.ChoiceField(
        label=_("Level of the bots"),
        choices=[(level, _(label)) for level, label in LEVELS.items()],
        initial=FIRST_LEVEL,
        required=False,
        widget=forms.RadioSelect,
    )


def _clock_choices() -> list[tuple[str, Any]]:
    return [
        (gettext("Live"), [(each, turn_limit(each)) for each in clocks.LIVE_PRESETS]),
        (
            gettext("By correspondence"),
            [(each, turn_limit(each)) for each in clocks.CORRESPONDENCE_PRESETS],
        ),
        ("", turn_limit(None)),
    ]


def _option_field(option: Option) -> forms.Field:
    """Left empty, it takes the game's default, which may depend on the rest of the form."""
    label, values = gettext(option.label), option.values
    if isinstance(values, range):
        return forms.IntegerField(
            label=label, min_value=values[0], max_value=values[-1], required=False
        )
    by_text = {str(value): value for value in values}
    return forms.TypedChoiceField(
        label=label,
        choices=[("", ""), *((text, wording(option, value)) for text, value in by_text.items())],
        coerce=by_text.get,
        empty_value=None,
        required=False,
    )


class TableForm(BotsForm):
    """Its house rules are built from the game's own list of options."""

    turn_seconds = forms.TypedChoiceField(
        label=_("Clock"),
        choices=_clock_choices,
        coerce=int,
        empty_value=None,
        initial=USUAL_TURN_SECONDS,
        required=False,
    )
    private = forms.BooleanField(
        label=_("Private"),
        help_text=_("Not listed anywhere. You invite people by link or by name."),
        required=False,
    )
    rated = forms.BooleanField(
        label=_("Rated"), help_text=_("The result counts on the ladder."), required=False
    )

    plan: TablePlan  # once valid

    def __init__(self, game: Game, host: User, data: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.game, self.host = game, host
        self.fields["seats"] = forms.TypedChoiceField(
            label=gettext("Players"),
            choices=[(count, count) for count in game.seats],
            coerce=int,
            initial=game.usual_seats,
        )
        self.fields["bots"] = forms.TypedChoiceField(
            label=gettext("Bots"),
            choices=[(count, count) for count in range(game.seats[-1])],
            coerce=int,
            initial=0,
        )
        self.fields.update({f"option_{each.name}": _option_field(each) for each in game.options})

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        self.plan = TablePlan(
            game=self.game.name,
            seats=data["seats"],
            options={each.name: data[f"option_{each.name}"] for each in self.game.options},
            turn_seconds=data["turn_seconds"],
            rated=data["rated"],
            private=data["private"],
            bots=[data["level"] or FIRST_LEVEL] * data["bots"],
        )
        try:
            if self.plan.checked().rated:
                eligibility.check_person(self.host)
        except RefusalError as refusal:
            raise forms.ValidationError(sentence_of(refusal)) from refusal

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[f"option_{option.name}"] for option in self.game.options]

    @property
    def has_house_rules(self) -> bool:
        return any(field.value() for field in self.house_rules)

    @property
    def free_seats(self) -> int:
        if not self.is_valid():
            return self.game.usual_seats - 1
        return self.plan.seats - 1 - len(self.plan.bots)

    def usual_values(self) -> Iterator[tuple[str, str]]:
        """The id of each house rule's field, and what it comes to if it is left empty."""
        seats, chosen = self.game.usual_seats, {}
        if self.is_valid():
            seats, chosen = self.plan.seats, self.plan.checked().house_rules
        for option, field in zip(self.game.options, self.house_rules, strict=True):
            value = self.game.usual_value(option, seats, chosen)
            usual = "" if value is None else wording(option, value)
            yield field.auto_id, usual and gettext("%(value)s (usual)") % {"value": usual}
