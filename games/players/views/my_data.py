"""A player's own data: taking it away, and deleting the account."""

from collections.abc import Callable, Iterator
from typing import cast

from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from games.matches.models import Status
from games.players import export
from games.players.deletion import delete_account
from games.site import limits
from games.site.refusals import ConflictError, RateLimitedError, sentence_of
from games.site.shortcuts import streamed_file, with_limit_status


@require_safe
@login_required
def my_data(request: HttpRequest) -> HttpResponse:
    finished = _player(request).seats.filter(match__status=Status.FINISHED)
    sealed = finished.filter(match__sealed_until__gt=timezone.now()).count()
    context = {"finished": finished.count() - sealed, "sealed": sealed}
    return render(request, "players/my_data.html", context)


@require_safe
@never_cache
@login_required
def my_records(request: HttpRequest) -> HttpResponseBase:
    return _export(request, export.record_lines, "tapete-matches.jsonl", "application/jsonl")


@require_safe
@never_cache
@login_required
def everything(request: HttpRequest) -> HttpResponseBase:
    return _export(request, export.zipped, "tapete-data.zip", "application/zip")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
def deletion(request: HttpRequest) -> HttpResponse:
    user = _player(request)
    form = DeletionForm(user, request.POST.dict() if request.method == "POST" else None)
    if form.is_valid():
        try:
            delete_account(user)
        except ConflictError as refusal:
            form.add_error(None, sentence_of(refusal))
        else:
            logout(request)
            messages.success(request, gettext("Your account has been deleted."))
            return redirect("home")
    in_play = user.seats.filter(match__status=Status.PLAYING, left=False).count()
    return render(request, "players/deletion.html", {"form": form, "in_play": in_play})


def _export(
    request: HttpRequest, chunks: Callable[[User], Iterator[bytes]], name: str, content_type: str
) -> HttpResponseBase:
    try:
        limits.spend("export", request.user)
    except RateLimitedError as refusal:
        messages.error(request, sentence_of(refusal))
        return with_limit_status(my_data(request), refusal)
    return streamed_file(chunks(_player(request)), name, content_type)


def _player(request: HttpRequest) -> User:
    return cast(User, request.user)


class DeletionForm(forms.Form):
    name = forms.CharField(
        label=_("Type your name to confirm"), widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, user: User, data: dict[str, str] | None = None) -> None:
        super().__init__(data)
        self.user = user

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not User.objects.named(name).contains(self.user):
            raise forms.ValidationError(_("That is not the name of this account."))
        return name
