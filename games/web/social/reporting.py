"""The page on which someone tells the staff of a player or a text."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from games.models.match import Match
from games.refusals import sentence_of
from games.rules.errors import RefusalError
from games.web.limited import with_limit_status
from games.web.social.forms import ReportForm


def report_page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    send: Callable[[str], None],
    then: Match | str = "home",
) -> HttpResponse:
    """`send` takes the reason. If it refuses, what was typed is kept."""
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
