"""The forms that open a table."""

from datetime import timedelta
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Block, User
from games.bots import LEVELS
from games.clubs.models import Club
from games.house_rules import rule_sets
from games.house_rules.forms import OWN, HouseRulesForm, field_values
from games.lobby import length, pool
from games.lobby.tables import USUAL_TURN_SECONDS, TablePlan
from games.matches import clocks
from games.matches.admission import require_welcome
from games.matches.models import Match
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.rules.game import Game
from games.rules.options import chosen_options
from games.site.figures import clock_of, turn_limit
from games.site.refusals import sentence_of

FIRST_LEVEL = "easy"


class BotsForm(forms.Form):
    level = forms.ChoiceField(
        label=_("Level of the bots"),
        choices=[(level, _(label)) for level, label in LEVELS.items()],
        initial=FIRST_LEVEL,
        required=False,
        widget=forms.RadioSelect,
    )


def clock_choices() -> list[tuple[str, Any]]:
    return [
        (gettext("Live"), [(each, turn_limit(each)) for each in clocks.LIVE_PRESETS]),
        (
            gettext("By correspondence"),
            [(each, turn_limit(each)) for each in clocks.CORRESPONDENCE_PRESETS],
        ),
        ("", turn_limit(None)),
    ]


# The clocks that are more than a number of seconds, by their value in the form.
_PAUSED: dict[str, Json] = {
    f"{turn}-night": {"turn_seconds": turn, "night_pause": True}
    for turn in clocks.NIGHT_PAUSE_PRESETS
}
_BANKED: dict[str, Json] = {
    f"{turn}-bank": {"turn_seconds": turn, "bank_seconds": bank}
    for turn, bank in clocks.BANK_PRESETS
}
_CLOCKS = _PAUSED | _BANKED


def _table_clock_choices() -> list[tuple[str, Any]]:
    def worded(offered: dict[str, Json]) -> list[tuple[str, str]]:
        return [(key, clock_of(Match(**clock))) for key, clock in offered.items()]

    live, slow, none = clock_choices()
    by_the_hour = (gettext("Through the day"), worded(_PAUSED))
    return [live, by_the_hour, slow, (gettext("With a time bank"), worded(_BANKED)), none]


def _clock_choice(plan: TablePlan) -> str:
    kind = "-night" if plan.night_pause else "-bank" if plan.bank_seconds else ""
    return f"{plan.turn_seconds or ''}{kind}"


class TableForm(BotsForm, HouseRulesForm):
    turn_seconds = forms.ChoiceField(
        label=_("Clock"), choices=_table_clock_choices, initial=USUAL_TURN_SECONDS, required=False
    )
    private = forms.BooleanField(
        label=_("Private"),
        help_text=_("Not listed among the open tables. You invite people by link or by name."),
        required=False,
    )
    rated = forms.BooleanField(
        label=_("Rated"),
        help_text=_(
            "The result counts on the ladder. Once a match has finished, anyone can replay it from "
            "its players' profiles, without a private table's chat or its club."
        ),
        required=False,
    )
    tracker = forms.BooleanField(
        label=_("Card tracker"),
        help_text=_("Shows everyone which cards have been played in the hand."),
        initial=True,
        required=False,
    )

    usual_clocks = ("30", "60", "86400", "259200", "")  # the rest are shown on request
    plan: TablePlan  # once valid

    def __init__(self, game: Game, host: User, data: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.host = host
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
        if clubs := list(Club.objects.of(host.pk).values_list("pk", "name")):
            self.fields["club"] = forms.ChoiceField(
                label=gettext("Only for a club"), choices=[("", "—"), *clubs], required=False
            )
        if game.short:
            self.fields["short"] = forms.BooleanField(
                label=gettext(game.short.title),
                help_text=gettext(game.short.summary),
                widget=forms.CheckboxInput({"data-overrides": " ".join(game.ranked.lengths)}),
                required=False,
            )
        self.offer_rules(game, rule_sets.offered_to(host, game))

    def query_for(self, plan: TablePlan) -> dict[str, object]:
        """Gives the query from which `start_from` fills the form with this plan."""
        rules, short = chosen_options(plan.options, self.game.options), self.game.short
        is_short = bool(short and short.options.items() <= rules.items())
        if short and is_short:
            rules = {name: rules[name] for name in rules if name not in short.options}
        named = next((key for key, offer in self.offers.items() if offer.options == rules), None)
        ticks = {
            "short": is_short,
            "private": plan.private,
            "rated": plan.rated,
            "tracker": plan.tracker is not False,
        }
        return {
            "game": plan.game,
            "seats": plan.seats,
            "bots": len(plan.bots),
            "level": plan.bots[0] if plan.bots else FIRST_LEVEL,
            "turn_seconds": _clock_choice(plan),
            **{name: "on" if ticked else "off" for name, ticked in ticks.items()},
            **({"rules": named} if named else {"rules": OWN, **field_values(rules)}),
        }

    def chosen_rules(self) -> Json:
        rules = super().chosen_rules()
        if not (self.game.short and self.cleaned_data["short"]):
            return rules
        others = {name: rules[name] for name in rules if name not in self.game.ranked.lengths}
        return others | self.game.short.options

    def clean(self) -> None:
        if self.errors:
            return
        data, clock = self.cleaned_data, self.cleaned_data["turn_seconds"]
        self.plan = TablePlan(
            game=self.game.name,
            seats=data["seats"],
            options=self.chosen_rules(),
            **_CLOCKS.get(clock) or {"turn_seconds": int(clock) if clock else None},
            rated=data["rated"],
            private=data["private"],
            tracker=data["tracker"],
            bots=[data["level"] or FIRST_LEVEL] * data["bots"],
            club=data.get("club") or None,
        )
        try:
            require_welcome(self.plan.checked(), self.host, [], timezone.now())
        except RefusalError as refusal:
            raise forms.ValidationError(sentence_of(refusal)) from refusal

    def save_rules(self) -> None:
        if name := self.cleaned_data["save_as"]:
            rule_sets.add(self.host, self.game, name, self.plan.options)

    @property
    def free_seats(self) -> int:
        if not self.is_valid():
            return self.game.usual_seats - 1
        return self.plan.seats - 1 - len(self.plan.bots)

    @property
    def length(self) -> timedelta:
        """Gives about how long the match would take, as the form now stands."""
        if self.is_valid():
            return length.of_match(self.plan)
        seats = int(self["seats"].initial)  # one for each player invited, who may be too many
        seats = seats if seats in self.game.seats else self.game.usual_seats
        return length.of_match(TablePlan(game=self.game.name, seats=seats))

    @cached_property
    def already_waiting(self) -> list[User]:
        """Gives those who wait for just such a table."""
        for_people = self.is_valid() and not self.plan.bots
        pace = pool.pace_of(self.plan.checked()) if for_people else None
        ids = pool.waiting(timezone.now())[self.game.name, pace] if pace else set()
        ids -= {self.host.pk, *Block.objects.kept_apart_from(self.host)}
        return list(User.objects.filter(pk__in=ids).order_by("username"))

    @property
    def ends_vacation(self) -> bool:
        by_post = self.is_valid() and clocks.is_correspondence(self.plan.turn_seconds)
        return by_post and self.host.is_away(timezone.now())

    def _seats_and_rules(self) -> tuple[int, Json]:
        if self.is_valid():
            return self.plan.seats, self.plan.checked().house_rules
        return super()._seats_and_rules()
