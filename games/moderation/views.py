"""The pages on which someone reports a player or a text to the staff."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.sessions import SignedInRequest
from games.clubs.models import Club
from games.moderation import reports
from games.moderation.models import LONGEST_REASON
from games.players.directory import player_named
from games.rules.errors import RefusalError
from games.site.refusals import NotFoundError, sentence_of
from games.site.shortcuts import or_404, with_limit_status
from games.tournaments.models import Tournament


def report_page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    send: Callable[[str], None],
    then: str = "home",
) -> HttpResponse:
    """Shows the form, and passes its reason to `send`. If that refuses, what was typed is kept."""
    form = ReportForm(request.POST if request.method == "POST" else None)
    context = {"form": form, **context}
    if not form.is_valid():
        return render(request, template, context)
    try:
        send(form.cleaned_data["reason"])
    except RefusalError as refusal:
        form.add_error(None, sentence_of(refusal))
        return with_limit_status(render(request, template, context), refusal)
    messages.success(request, gettext("Thank you. The staff will read your report."))
    return redirect(then)


def report_text(request: SignedInRequest, place: Tournament | Club) -> HttpResponse:
    asked = request.GET.get("announcement")
    if asked is not None and not (asked.isascii() and asked.isdecimal() and len(asked) < 18):
        raise Http404
    number = int(asked) if asked else None
    with or_404():
        said = None if number is None else reports.announcement_of(place, number, request.user)
    send = partial(reports.report_text, request.user, place, announcement_id=number)
    return report_page(request, "moderation/report_text.html", {"place": place, "said": said}, send)


@login_required
def report_player(request: SignedInRequest, name: str) -> HttpResponse:
    with or_404():
        reported = player_named(name)
    try:
        match = reports.match_with(request.user, reported, request.GET.get("match"))
    except NotFoundError:
        match = None  # the player can still be reported, without that table
    send = partial(reports.report_player, request.user, reported, match=match)
    context = {"player": reported, "match": match}
    then = match.get_absolute_url() if match else "home"
    return report_page(request, "moderation/report.html", context, send, then)


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=_("What happened?"),
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 5}),
        help_text=_("The player is not told who reported them."),
    )
