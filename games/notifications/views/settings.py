"""The settings of play over days: push, mail, the night and vacation."""

from typing import Any

from allauth.account.utils import has_verified_email
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts import letters
from accounts.models import User
from accounts.sessions import SignedInRequest
from games.notifications import channels, devices, kinds, notices
from games.notifications.forms import ChannelsForm, MailForm, NightForm, VacationForm
from games.notifications.letters import reader_to_unsubscribe
from games.notifications.models import Drop
from games.players import vacation
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.site.shortcuts import action

USUAL_DAYS = 7


@login_required
def show(request: SignedInRequest, channels_form: ChannelsForm | None = None) -> HttpResponse:
    user, now = request.user, timezone.now()
    longest = vacation.longest(user, now)
    vacation_form = VacationForm(initial={"days": min(USUAL_DAYS, longest)})
    vacation_form.fields["days"].widget.attrs["max"] = longest
    quiet = {"quiet_from": user.quiet_from, "quiet_until": user.quiet_until}
    own_devices, verified = user.devices.order_by("pk"), has_verified_email(user)
    context = {
        "devices": own_devices,
        "none_reached": all(device.failed_at for device in own_devices),
        "gets_mail": settings.EMAIL_URL and verified and user.mail != User.Mail.NONE,
        "devices_here": devices.of_browser(request),
        "last_drop": Drop.objects.lately().filter(user=user, channel=Drop.Channel.MAIL).last(),
        "mail_is_held_up": bool(letters.trouble()),
        "channels_form": channels_form or ChannelsForm(initial={**channels.chosen(user), **quiet}),
        "night_form": NightForm(initial={"night_starts": user.night_starts}),
        "mail_form": MailForm(initial={"mail": user.mail}),
        "site_sends_mail": bool(settings.EMAIL_URL),
        "verified": verified,
        "vacation_form": vacation_form if longest else None,
        "away": user.is_away(now),
        "days_left": vacation.days_left(user, now),
        "days_a_year": vacation.DAYS_A_YEAR,
    }
    return render(request, "notifications/correspondence.html", context)


@action(then="correspondence_settings")
def choose_mail(request: SignedInRequest) -> None:
    form = MailForm(request.POST)
    if not form.is_valid():
        raise MalformedError(gettext_noop("choose how often you want mail"))
    notices.choose(request.user, form.cleaned_data["mail"])
    messages.success(request, gettext("Your choice of mail is saved."))


@login_required
def choose_channels(request: SignedInRequest) -> HttpResponse:
    form = ChannelsForm(request.POST)
    if request.method != "POST":  # as after a change of language on the page with the error
        return redirect("correspondence_settings")
    if not form.is_valid():
        return show(request, form)
    data = form.cleaned_data
    by_topic = {topic: data[topic] for topic in kinds.Topic.values}
    channels.choose(request.user, by_topic, data["quiet_from"], data["quiet_until"])
    messages.success(request, gettext("Your preferences are saved."))
    return redirect("correspondence_settings")


@action(then="correspondence_settings")
def send_test(request: SignedInRequest) -> None:
    devices.send_test(request.user)
    messages.success(request, gettext("A test is on its way to each of your devices."))


@action(then="correspondence_settings")
def remove_device(request: SignedInRequest, device_id: int) -> None:
    devices.remove(request.user, device_id)
    messages.success(request, gettext("That device gets no more notifications."))


@receiver(user_logged_out)
def _end_pushes(request: HttpRequest, **details: Any) -> None:
    devices.of_browser(request).delete()


@action(then="correspondence_settings")
def choose_night(request: SignedInRequest) -> None:
    form = NightForm(request.POST)
    if not form.is_valid():
        raise MalformedError(gettext_noop("choose from the lists"))
    request.user.night_starts = form.cleaned_data["night_starts"]
    request.user.save(update_fields=["night_starts"])
    messages.success(request, gettext("Your preferences are saved."))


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
    reader = reader_to_unsubscribe(token)
    if reader is None:
        raise Http404
    if request.method == "POST":
        notices.choose(reader, User.Mail.NONE)
    return render(
        request, "notifications/unsubscribe.html", {"stopped": reader.mail == User.Mail.NONE}
    )
