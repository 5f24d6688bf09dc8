from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models.chat import LONGEST_REASON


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


class VacationForm(forms.Form):
    days = forms.IntegerField(label=_("Days away"), min_value=1)


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=_("What happened?"),
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 5}),
        help_text=_("The player is not told who reported them."),
    )
