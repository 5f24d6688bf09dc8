"""The replay viewer's pages, and the archive."""

import re
from contextlib import suppress
from dataclasses import replace

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.sessions import signed_in
from games.bots import REVIEWERS
from games.lobby import listings
from games.matches import visibility
from games.matches.models import Status
from games.matches.record import record_of
from games.matches.table import Table
from games.records.schema import record_schema
from games.records.writing import as_page
from games.replays import practice, uploads
from games.replays.forms import ArchiveFilter, PlayOnForm, UploadForm
from games.replays.models import UPLOAD_LIFE, Upload
from games.replays.replay import Replay
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.sharing import positions, previews
from games.sharing.models import LONGEST_CAPTION
from games.sharing.views import caption_for
from games.site import limits
from games.site.refusals import RateLimitedError, UnavailableError, message_of, sentence_of
from games.site.shortcuts import attachment, or_404, with_limit_status

EVENTS_PICTURED = 6
MATCHES_PER_PAGE = 30
MOST_MATCHES = 100 * MATCHES_PER_PAGE  # counting them all would slow with every match played


@require_safe
@cache_control(private=True, no_cache=True)
def match_replay(request: HttpRequest, match_id: str) -> HttpResponse:
    table = _table(request, match_id)
    if not table.match.started_at:
        return redirect(table.match)
    replay, reviewable = Replay.of_match(table, request.user.pk), {}
    if (
        request.user.is_staff
        and table.match.rated
        and replay.all_open
        and table.match.game in REVIEWERS
    ):
        reviewable = {str(seat.number): seat for seat in table.seats if seat.user}
        if chosen := reviewable.get(request.GET.get("review", "")):
            replay = replace(replay, reviewed=chosen.number)
    return _viewer(
        request, replay, match=table.match, reviewable=reviewable, **_caption(request, table)
    )


def _caption(request: HttpRequest, table: Table) -> dict[str, object]:
    if key := request.GET.get("shared"):
        with suppress(RefusalError):
            shared = positions.find(key, signed_in(request))
            if shared.match == table.match:
                return caption_for(request, shared)
    return {}


@require_safe
def uploaded(request: HttpRequest, upload_id: str) -> HttpResponse:
    upload = _upload(upload_id)
    try:
        replay = Replay.of_upload(upload, request.user.pk)
    except UnavailableError:
        return render(request, "503.html", status=503)
    return _viewer(request, replay, kept_until=upload.created_at + UPLOAD_LIFE)


@require_safe
def download(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        return _record_file(record_of(_table(request, match_id)), match_id)
    except RefusalError as refusal:
        messages.error(request, capfirst(message_of(refusal)))
        return redirect("replay", match_id)


@require_safe
def download_upload(request: HttpRequest, upload_id: str) -> HttpResponse:
    upload = _upload(upload_id)
    try:
        fields, events, *_ = uploads.unpack(upload)
    except UnavailableError:
        return render(request, "503.html", status=503)
    return _record_file(fields | {"players": upload.players, "events": events}, upload_id)


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        record_schema(),
        content_type="application/schema+json",
        json_dumps_params={"indent": 2},
        headers={"Access-Control-Allow-Origin": "*"},  # for editors that run in a browser
    )


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _upload_page(request, UploadForm())
    try:
        limits.spend("upload", limits.caller(request))
    except RateLimitedError as refusal:
        messages.error(request, sentence_of(refusal))
        page = _upload_page(request, UploadForm(initial=request.POST.dict()))
        return with_limit_status(page, refusal)
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _upload_page(request, form)
    for warning in form.packed.warnings:
        messages.warning(request, f"{capfirst(warning.render(gettext))}.")
    user = signed_in(request)
    return redirect(uploads.keep(form.packed, user))


def _upload_page(request: HttpRequest, form: UploadForm) -> HttpResponse:
    context = {
        "form": form,
        "days": UPLOAD_LIFE.days,
        "spanish_cards": ["1o", "7c", "10e", "12b"],
        "french_cards": ["AS", "10H", "QD", "6C"],
    }
    return render(request, "replays/upload.html", context)


@require_POST
def play_on_from_match(request: HttpRequest, match_id: str) -> HttpResponse:
    replay = Replay.of_match(_table(request, match_id), request.user.pk)
    return _play_on(request, replay, reverse("replay", args=[match_id]))


@require_POST
def play_on_from_upload(request: HttpRequest, upload_id: str) -> HttpResponse:
    upload = _upload(upload_id)
    try:
        replay = Replay.of_upload(upload)
    except UnavailableError:
        return render(request, "503.html", status=503)
    return _play_on(request, replay, upload.get_absolute_url())


def _play_on(request: HttpRequest, replay: Replay, page: str) -> HttpResponse:
    form = PlayOnForm(request.POST).offer_seats(replay.names)
    if not form.is_valid() or form.cleaned_data["at"] > len(replay.events):
        messages.error(request, gettext("Choose a position, a seat and a level of bots."))
        return redirect(page)
    at, seat, level = (form.cleaned_data[name] for name in ("at", "seat", "level"))
    back = f"{page}?at={at}"
    if not isinstance(request.user, User):
        return redirect_to_login(back)
    if not replay.gives_record:
        messages.error(request, gettext("You can play on only from a match that has finished."))
        return redirect(back)
    try:
        limits.spend("table", request.user)
        table = practice.play_on(
            request.user, replay.game, replay.start, replay.events[:at], seat=seat, level=level
        )
    except RateLimitedError as refusal:
        context = {"reason": sentence_of(refusal), "back": back}
        return with_limit_status(render(request, "replays/limited.html", context), refusal)
    except RefusalError as refusal:
        messages.error(request, capfirst(message_of(refusal)))
        return redirect(back)
    return redirect(table.match)


def _viewer(request: HttpRequest, replay: Replay, **context: object) -> HttpResponse:
    seq = _seq_asked(request.GET.get("at", ""), len(replay.events))
    last = seq or len(replay.events)
    latest = [replay.events[index] for index in range(max(0, last - EVENTS_PICTURED), last)]
    about = getattr(context.get("shared"), "caption", "") or replay.describe(
        seq, request.GET.get("as")
    )
    context |= {
        "replay": replay,
        "title": replay.title(seq),
        "preview": previews.of_position(replay.game, replay.title(seq), about, latest),
        "longest_caption": LONGEST_CAPTION,
        "game_title": gettext(replay.game.title),
        "play_on_form": PlayOnForm().offer_seats(replay.names),
    }
    return render(request, "replays/replay.html", context)


def _seq_asked(at: str, last: int) -> int | None:
    """Gives the position that the page will open: `address.js` reads the address alike."""
    return min(max(int(at), 1), last) if re.fullmatch(r"[0-9]{1,9}", at) else None


def _table(request: HttpRequest, match_id: str) -> Table:
    with or_404():
        return visibility.read(match_id, request.user.pk)


def _upload(upload_id: str) -> Upload:
    return get_object_or_404(Upload.objects.current(), pk=upload_id)


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    form = ArchiveFilter(request.GET)
    finished = Q(status=Status.FINISHED)
    if request.GET.get("player"):
        # Put so that no index serves it: the search then starts from that player's seats.
        finished = ~Q(status__in=set(Status) - {Status.FINISHED})
    matches = form.narrow(listings.public(finished)).order_by("-ended_at", "pk")[:MOST_MATCHES]
    page = Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "replays/archive.html", {"form": form, "page_obj": page})


def _record_file(record: Json, name: str) -> HttpResponse:
    headers = attachment(f"{record['game']}-{name}.json")
    return HttpResponse(as_page(record), "application/json; charset=utf-8", headers=headers)
