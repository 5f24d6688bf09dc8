from datetime import date, datetime, time

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.bots import LEVELS
from games.matches.models import Match, Seat
from games.records.packing import Packed
from games.replays import uploads
from games.rules import GAMES
from games.site import limits
from games.site.refusals import UnavailableError

MEGABYTE = 1024 * 1024


class DayField(forms.DateField):
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})

    def validate(self, value: date | None) -> None:
        super().validate(value)
        # The first and last days of the calendar have no moment in some time zones.
        if value and not date.min.year < value.year < date.max.year:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")


class ArchiveFilter(forms.Form):
    player = forms.CharField(label=_("Player"), required=False, max_length=100)
    game = forms.ChoiceField(
        label=_("Game"),
        required=False,
        choices=lambda: [
            ("", _("Any game")),
            *((name, _(game.title)) for name, game in GAMES.items()),
        ],
    )
    rated = forms.ChoiceField(
        label=_("Kind"),
        required=False,
        choices=[("", _("Rated or not")), ("yes", _("Rated")), ("no", _("Unrated"))],
    )
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("To"), required=False)

    @property
    def uses_more_than_player(self) -> bool:
        return bool(set(self.changed_data) - {"player"})

    @property
    def zone(self) -> str:
        """Gives the zone of the days asked for, if any.

        On a first visit it is not yet the device's.
        """
        asked = {"since", "until"} & set(self.changed_data)
        return timezone.get_current_timezone_name() if asked else ""

    def clean_player(self) -> User | None:
        if not (name := self.cleaned_data["player"]):
            return None
        if player := User.objects.named(name).filter(deleted_at=None).first():
            return player
        raise forms.ValidationError(_("No player has that name."))

    def clean_until(self) -> date | None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data["until"]
        if since and until and until < since:
            raise forms.ValidationError(_("The last day comes before the first."))
        return until  # type: ignore[no-any-return]

    def narrow(self, matches: QuerySet[Match]) -> QuerySet[Match]:
        """Days are the reader's own, and both are included."""
        if not self.is_valid():
            return matches.none()
        chosen = self.cleaned_data
        if chosen["player"]:
            seats = Seat.objects.filter(user=chosen["player"])
            matches = matches.filter(pk__in=seats.values("match"))
        if chosen["game"]:
            matches = matches.filter(game=chosen["game"])
        if chosen["rated"]:
            matches = matches.filter(rated=chosen["rated"] == "yes", result__voided_at=None)
        if chosen["since"]:
            matches = matches.filter(ended_at__gte=_moment(chosen["since"], time.min))
        if chosen["until"]:
            matches = matches.filter(ended_at__lte=_moment(chosen["until"], time.max))
        return matches


def _moment(day: date, hour: time) -> datetime:
    return datetime.combine(day, hour, timezone.get_current_timezone())


class UploadForm(forms.Form):
    # Each a little under what the server itself takes, so that the refusal is this form's.
    MOST_BYTES = limits.UPLOAD_SIZE - MEGABYTE
    MOST_PASTED = 2 * MEGABYTE

    file = forms.FileField(label=_("Choose a file"), required=False)
    text = forms.CharField(
        label=_("Or paste a record"),
        required=False,
        strip=False,  # or a message would name the wrong line
        widget=forms.Textarea(attrs={"rows": 10, "spellcheck": "false", "autocapitalize": "off"}),
    )

    packed: Packed  # once the form is valid
    faulty_line: object = None  # of a pasted text

    @property
    def too_large(self) -> str:
        text = gettext("A file may be %(size)s MB at most. “tapete replay” reads larger ones.")
        return text % {"size": self.MOST_BYTES // MEGABYTE}

    def clean_file(self) -> UploadedFile | None:
        file: UploadedFile | None = self.cleaned_data["file"]
        if file and (file.size or 0) > self.MOST_BYTES:
            raise forms.ValidationError(self.too_large)
        return file

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(file) == bool(text.strip()):
            raise forms.ValidationError(_("Choose a file or paste a record, one or the other."))
        try:
            outcome = uploads.read_and_pack(file.read() if file else text)
        except UnavailableError as error:
            outcome = error.phrase
        if isinstance(outcome, Packed):
            self.packed = outcome
        else:
            self.add_error("file" if file else "text", capfirst(outcome.render(gettext)))
            self.faulty_line = outcome.values.get("line")


class PlayOnForm(forms.Form):
    at = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    seat = forms.TypedChoiceField(label=_("Your seat"), coerce=int)
    level = forms.ChoiceField(
        label=_("Bots"),
        choices=[(level, _(label)) for level, label in LEVELS.items()],
        initial="hard",
        widget=forms.RadioSelect,
    )

    def offer_seats(self, names: list[str]) -> "PlayOnForm":
        self.fields["seat"].choices = list(enumerate(names))  # type: ignore[attr-defined]
        return self
