"""The form that makes or edits a tournament."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.clubs.models import LONGEST_NAME, Club
from games.house_rules import rule_sets
from games.house_rules.forms import OWN, USUAL, HouseRulesForm, field_values
from games.lobby.forms import clock_choices
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.rules.game import Game
from games.site.figures import turn_limit
from games.site.refusals import sentence_of
from games.tournaments import plans
from games.tournaments.formats import FORMATS
from games.tournaments.models import FEWEST_ENTRANTS, MOST_ENTRANTS, MOST_ROUNDS, Tournament

PUBLIC, BY_LINK = "public", "link"
USUAL_TURN_SECONDS = 30  # shorter than at a table, since everyone waits for the slowest
USUAL_ENTRANTS = 8


class TournamentForm(HouseRulesForm):
    name = forms.CharField(
        label=pgettext_lazy("of a club or a tournament", "Name"), max_length=LONGEST_NAME
    )
    format = forms.ChoiceField(
        label=_("Format"),
        choices=[(name, _(each.title)) for name, each in FORMATS.items()],
        initial=next(iter(FORMATS)),
        widget=forms.RadioSelect,
    )
    starts_at = forms.DateTimeField(
        label=_("Start"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    entrants = forms.IntegerField(
        label=_("Players expected"),
        min_value=FEWEST_ENTRANTS,
        max_value=MOST_ENTRANTS,
        initial=USUAL_ENTRANTS,
        required=False,
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
        widget=forms.NumberInput({"placeholder": _("As needed")}),
    )
    rated = forms.BooleanField(
        label=_("Rated"),
        help_text=_(
            "The result counts on the ladder. Once a match has finished, anyone can replay it from "
            "its players' profiles, without a private table's chat or its club."
        ),
        required=False,
    )

    plan: plans.Plan  # once valid, as is the next
    draft: Tournament

    def __init__(self, game: Game, like: Tournament, user: User, data: QueryDict | None) -> None:
        """`like` is the one to edit, or a blank with perhaps a club."""
        editing = like.name != ""
        audience = like.club_id or (BY_LINK if like.private else PUBLIC)
        super().__init__(data, initial={"audience": audience, **(_values(like) if editing else {})})
        self.fields["starts_at"].help_text = gettext(
            "In the time zone %(zone)s. Leave it empty to start by hand."
        ) % {"zone": timezone.get_current_timezone_name()}
        clocks = clock_choices()[:-1]  # a table with no clock could hold up everyone
        if editing and all(like.turn_seconds not in dict(group) for _, group in clocks):
            clocks.append((str(like.turn_seconds), turn_limit(like.turn_seconds)))
        self.fields["turn_seconds"] = forms.TypedChoiceField(
            label=gettext("Clock"), choices=clocks, coerce=int, initial=USUAL_TURN_SECONDS
        )
        self.clubs = {club.pk: club for club in Club.objects.of(user.pk)}
        audiences = {PUBLIC: gettext("Everyone"), BY_LINK: gettext("Those who have the link")}
        clubs = {key: club.name for key, club in self.clubs.items()}
        if not editing:
            audiences |= clubs
        elif like.club:
            audiences = {like.club.pk: like.club.name}
        self.fields["audience"] = forms.ChoiceField(
            label=gettext("Who may join"), choices=list(audiences.items())
        )
        self.offer_rules(game, rule_sets.offered_to(user, game))

    def clean(self) -> None:
        """Makes a draft even with no name yet, so that the page can say how long it takes."""
        if self.errors.keys() - {"name"}:
            return
        data = self.cleaned_data
        plan = plans.Plan(
            name=data.get("name", "?"),
            game=self.game.name,
            options=self.chosen_rules(),
            private=data["audience"] == BY_LINK,
            **{
                key: data[key] for key in ("format", "turn_seconds", "rounds", "starts_at", "rated")
            },
        )
        try:
            self.plan, self.draft = plan, plan.apply_to(Tournament())
        except RefusalError as refusal:
            raise forms.ValidationError(sentence_of(refusal)) from refusal

    @property
    def club(self) -> Club | None:
        return self.clubs.get(self.cleaned_data["audience"])

    @property
    def forecast(self) -> tuple[int, timedelta] | None:
        """Gives the rounds, and about how long they take."""
        if self.errors.keys() - {"name"} or not self.is_bound:
            return None
        entrants = self.cleaned_data["entrants"] or USUAL_ENTRANTS
        return plans.rounds_of(self.draft, entrants), plans.duration(self.draft, entrants)

    def _seats_and_rules(self) -> tuple[int, Json]:
        return self.game.usual_seats, self.draft.house_rules if hasattr(self, "draft") else {}


def _values(tournament: Tournament) -> dict[str, Any]:
    options = field_values(tournament.house_rules)
    return vars(plans.plan_of(tournament)) | options | {"rules": OWN if options else USUAL}
