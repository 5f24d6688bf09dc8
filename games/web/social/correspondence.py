"""The settings of play over days: mail and vacation."""

from allauth.account.utils import has_verified_email
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.requests import SignedInRequest
from games.membership import vacation
from games.notifications import notices, unsubscribing
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.web.social.actions import action
from games.web.social.forms import MailForm, VacationForm

USUAL_DAYS = 7


@login_required
def show(request: SignedInRequest) -> HttpResponse:
    user, now = request.user, timezone.now()
    longest = vacation.longest(user, now)
    vacation_form = VacationForm(initial={"days": min(USUAL_DAYS, longest)})
    vacation_form.fields["days"].widget.attrs["max"] = longest
    context = {
        "mail_form": MailForm(initial={"mail": user.mail}),
        "site_sends_mail": bool(settings.EMAIL_URL),
        "verified": has_verified_email(user),
        "vacation_form": vacation_form if longest else None,
        "away": user.is_away(now),
        "days_left": vacation.days_left(user, now),
        "days_a_year": vacation.DAYS_A_YEAR,
    }
    return render(request, "social/correspondence.html", context)


@action(then="correspondence_settings")
def choose_mail(request: SignedInRequest) -> None:
    form = MailForm(request.POST)
    if not form.is_valid():
        raise MalformedError(gettext_noop("choose how often you want mail"))
    notices.choose(request.user, form.cleaned_data["mail"])
    messages.success(request, gettext("Your choice of mail is saved."))


@action(then="correspondence_settings")
def start_vacation(request: SignedInRequest) -> None:
    form = VacationForm(request.POST)
    if not form.is_valid():
        raise MalformedError(gettext_noop("say for how many whole days you will be away"))
    vacation.start(request.user, form.cleaned_data["days"])
    messages.success(request, gettext("Your clocks are stopped. Enjoy your time off."))


@action(then="correspondence_settings")
def end_vacation(request: SignedInRequest) -> None:
    vacation.end(request.user)
    messages.success(request, gettext("Welcome back. Your clocks are running again."))


@csrf_exempt  # a mail program posts here with no cookie (RFC 8058); the token is the authority
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST acts, since mail scanners follow links."""
    reader = unsubscribing.reader_of(token)
    if reader is None:
        raise Http404
    if request.method == "POST":
        notices.choose(reader, User.Mail.NONE)
    return render(request, "social/unsubscribe.html", {"stopped": reader.mail == User.Mail.NONE})
