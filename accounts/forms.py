"""The forms of the settings pages."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import ApiToken, SignUpLink, User
from accounts.zones import zone_choices

MOST_TOKENS = 20


class PreferencesForm(forms.ModelForm[User]):
    language = forms.ChoiceField(
        label=_("Language"), choices=settings.LANGUAGES, widget=forms.RadioSelect
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        required=False,
        help_text=_("Deadlines are shown in it, here and in mail."),
    )
    theme = forms.ChoiceField(
        label=_("Theme"), choices=User.Theme.choices, required=False, widget=forms.RadioSelect
    )
    invitable_by = forms.ChoiceField(
        label=_("Who may invite me"),
        choices=User.Invitable.choices,
        required=False,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = User
        fields = ("language", "time_zone", "theme", "polite", "invitable_by", "hide_presence")
        help_texts = {"polite": _("President's last place is called comemierda, which is rude.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["time_zone"].choices = [  # type: ignore[attr-defined]
            ("", _("Detect it from this device")),
            *zone_choices(self.instance.time_zone),
        ]


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ("label",)

    def clean(self) -> None:
        super().clean()
        if self.instance.user.api_tokens.count() >= MOST_TOKENS:
            raise forms.ValidationError(
                _("An account can have %(most)d tokens. Revoke one first."),
                params={"most": MOST_TOKENS},
            )


class ProgramForm(forms.Form):
    understood = forms.BooleanField(label=_("I understand that this cannot be undone"))


class SignUpLinkForm(forms.ModelForm[SignUpLink]):
    uses_left = forms.IntegerField(
        label=_("How many people may use it"), min_value=1, max_value=500, initial=1
    )
    days = forms.IntegerField(
        label=_("Days until it expires"), min_value=1, max_value=365, initial=14
    )

    class Meta:
        model = SignUpLink
        fields = ("note", "uses_left")

    def save(self, commit: bool = True) -> SignUpLink:
        self.instance.expires_at = timezone.now() + timedelta(days=self.cleaned_data["days"])
        return super().save(commit)
