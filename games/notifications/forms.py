from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from accounts.models import User
from games.notifications.channels import Channel, check_quiet_hours
from games.notifications.kinds import Topic
from games.rules.errors import MalformedError
from games.site.refusals import sentence_of

_HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]


class MailForm(forms.Form):
    mail = forms.ChoiceField(
        label=_("Send me mail"),
        choices=User.Mail.choices,
        widget=forms.RadioSelect,
        help_text=_(
            "The digest comes at 8 in the morning. "
            "A reminder that cannot wait for it still comes at once."
        ),
    )


def _quiet_hour(label: StrPromise) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=[("", "—"), *_HOURS], coerce=int, empty_value=None, required=False
    )


class ChannelsForm(forms.Form):
    quiet_from = _quiet_hour(_("No push from"))
    quiet_until = _quiet_hour(_("Until"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for topic, label in Topic.choices:
            self.fields[topic] = forms.ChoiceField(label=label, choices=Channel.choices)

    def clean(self) -> None:
        start, end = (self.cleaned_data.get(name) for name in ("quiet_from", "quiet_until"))
        try:
            check_quiet_hours(start, end)
        except MalformedError as refusal:
            self.add_error("quiet_from" if start is None else "quiet_until", sentence_of(refusal))

    @property
    def topics(self) -> list[forms.BoundField]:
        return [self[topic] for topic in Topic.values]


class NightForm(forms.Form):
    night_starts = forms.TypedChoiceField(label=_("My night starts at"), choices=_HOURS, coerce=int)


class VacationForm(forms.Form):
    days = forms.IntegerField(label=_("Days away"), min_value=1)
