"""The part of a form that chooses house rules: a named set, a saved one, or option by option."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.house_rules.models import LONGEST_NAME, RuleSet
from games.house_rules.wording import rules_page, worded, wording
from games.rules import game_named
from games.rules.events import Json
from games.rules.game import Game
from games.rules.options import NO_YES, Option

USUAL, OWN = "usual", "own"


@dataclass(frozen=True)
class Offer:
    title: str
    summary: str
    options: Json | None  # none for the form's own fields
    saved: RuleSet | None = None  # if it is the reader's to edit or delete

    @property
    def field_values(self) -> str:
        """Gives the values to the page's script, which starts "our own rules" from the last set."""
        return json.dumps(field_values(self.options or {}))


def field_values(options: Json) -> dict[str, str]:
    """Gives what the fields of a `HouseRulesForm` hold for these rules."""
    return {f"option_{name}": str(value) for name, value in options.items()}


def values_of(option: Option) -> str:
    values = option.values
    if isinstance(values, range):
        return gettext("From %(low)s to %(high)s.") % {"low": values[0], "high": values[-1]}
    return " / ".join(wording(option, value) for value in values) + "."


def _option_field(option: Option) -> forms.Field:
    """Makes an option's field.

    Left empty it takes the default, which may depend on the rest of the form.
    """
    values, example = option.values, option.example and gettext(option.example)
    if example and values is NO_YES:  # alone, it would read as if the rule were on
        example = gettext("If yes: %(example)s") % {"example": example}
    common: dict[str, Any] = {
        "label": gettext(option.label),
        "help_text": example,
        "required": False,
    }
    if isinstance(values, range):
        return forms.IntegerField(min_value=values[0], max_value=values[-1], **common)
    by_text = {str(value): value for value in values}
    return forms.TypedChoiceField(
        choices=[("", ""), *((text, wording(option, value)) for text, value in by_text.items())],
        coerce=by_text.get,
        empty_value=None,
        error_messages={"invalid_choice": f"{gettext('Choose one of these:')} {values_of(option)}"},
        **common,
    )


def _offers(game: Game, saved: Iterable[RuleSet]) -> Iterator[tuple[str, Offer]]:
    yield USUAL, Offer(gettext("The usual rules"), gettext("As in rated matches."), {})
    for preset in game.presets:
        yield preset.name, Offer(gettext(preset.title), gettext(preset.summary), preset.options)
    for each in saved:
        summary = " · ".join(f"{label}: {value}" for label, value in worded(game, each.options))
        title = f"{each.name} · {each.club}" if each.club else each.name
        yield f"saved-{each.pk}", Offer(title, summary, each.options, None if each.club else each)
    yield OWN, Offer(gettext("Our own rules"), gettext("Choose each rule, and save the set."), None)


class HouseRulesForm(forms.Form):
    """Shown by `house_rules/choice.html`. A subclass calls `offer_rules` as it is made."""

    rules = forms.ChoiceField(label=_("House rules"), initial=USUAL, required=False)
    save_as = forms.CharField(
        label=_("Save these rules as"),
        help_text=_("Optional. They will be offered here next time."),
        max_length=LONGEST_NAME,
        required=False,
    )

    def offer_rules(self, game: Game, saved: Iterable[RuleSet]) -> None:
        self.game, self.offers = game, dict(_offers(game, saved))
        self.fields["rules"].choices = [(key, o.title) for key, o in self.offers.items()]  # type: ignore[attr-defined]
        # Fields that are out of sight can be neither wrong nor obeyed.
        if self.is_bound and self.chosen_key != OWN:
            self.data = {
                name: value
                for name, value in self.data.items()
                if name != "save_as" and not name.startswith("option_")
            }
        self.fields.update({f"option_{each.name}": _option_field(each) for each in game.options})

    @property
    def chosen_key(self) -> str:
        """A form that is sent with no set named means its own fields."""
        return self["rules"].value() or OWN

    @property
    def chosen_offer(self) -> Offer:
        return self.offers.get(self.chosen_key, self.offers[USUAL])

    def start_from(self, query: QueryDict) -> None:
        """Fills an unsent form from its page's address, passing over what it does not offer."""
        for name, text in query.dict().items():
            if isinstance(field := self.fields.get(name), forms.BooleanField):
                self.initial[name] = text != "off"  # so that a bare "?private" ticks it
            elif field:
                with suppress(forms.ValidationError):
                    field.clean(text)
                    self.initial[name] = text

    def chosen_rules(self) -> Json:
        """Gives the chosen options. Call it once the fields are clean."""
        if (options := self.chosen_offer.options) is not None:
            return options
        return {each.name: self.cleaned_data[f"option_{each.name}"] for each in self.game.options}

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[f"option_{option.name}"] for option in self.game.options]

    @property
    def has_house_rules(self) -> bool:
        return self.chosen_key != USUAL

    def _seats_and_rules(self) -> tuple[int, Json]:
        """Gives the seats and the rules as the form now stands."""
        return self.game.usual_seats, {}

    @property
    def rules_address(self) -> str:
        return rules_page(self.game, *self._seats_and_rules())

    def usual_values(self) -> Iterator[tuple[str, str, str]]:
        """Yields each option's field id, what it comes to if empty, and a choice that repeats that.

        Where the usual value goes by the number of seats, to choose it is to pin it: no repeat.
        """
        game, (seats, chosen) = self.game, self._seats_and_rules()
        for option, field in zip(game.options, self.house_rules, strict=True):
            value = game.usual_value(option, seats, chosen)
            usual = "" if value is None else wording(option, value)
            fixed = len({game.usual_value(option, each, {}) for each in game.seats}) == 1
            words = usual and gettext("%(value)s (usual)") % {"value": usual}
            yield field.auto_id, words, str(value) if fixed else ""


class RuleSetForm(HouseRulesForm):
    """A saved set's name and its rules, one by one."""

    save_as = forms.CharField(label=_("Save these rules as"), max_length=LONGEST_NAME)

    def __init__(self, saved: RuleSet, data: QueryDict | None) -> None:
        super().__init__(data, initial={"save_as": saved.name, **field_values(saved.options)})
        self.offer_rules(game_named(saved.game), [])

    @property
    def chosen_key(self) -> str:
        return OWN
