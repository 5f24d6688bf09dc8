"""The pictures of links, and the pages of shared positions."""

from functools import lru_cache, partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.sessions import SignedInRequest, signed_in
from games.matches import visibility
from games.moderation import reports
from games.moderation.views import report_page
from games.players import strangers
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.sharing import drawing, positions, previews
from games.sharing.models import SharedPosition
from games.site import limits
from games.site.child_process import ChildProcess, NoAnswerError
from games.site.refusals import RateLimitedError
from games.site.shortcuts import action, or_404, outside_address, with_limit_status

PICTURES_KEPT = 64  # about 20 MB
_for_drawing = ChildProcess(niceness=10, seconds=5)


@require_safe
def picture(request: HttpRequest, token: str) -> HttpResponse:
    """Its refusals have no page, so that they cost next to nothing."""
    try:
        png = _drawn(token)
    except BadSignature:
        return HttpResponseNotFound()
    except RateLimitedError as refusal:
        return with_limit_status(HttpResponse(), refusal)
    except NoAnswerError:
        return HttpResponse(status=503)
    return HttpResponse(
        png, "image/png", headers={"Cache-Control": "public, max-age=31536000, immutable"}
    )


@lru_cache(PICTURES_KEPT)
def _drawn(token: str) -> bytes:
    wanted = previews.picture_at(token)
    limits.spend("picture", "site")
    return _for_drawing.ask(partial(drawing.png_of, wanted))


@action(then="home")
def share(request: SignedInRequest, match_id: str) -> HttpResponse:
    given, table = request.POST, visibility.read(match_id, request.user.pk)
    if not ((at := given.get("at", "")).isascii() and at.isdigit() and len(at) < 10):
        raise MalformedError(
            gettext_noop("%(name)s must be a seq: a whole number from 0"), name="at"
        )
    choices = {name: name in given for name in ("asks", "shows_coach")}
    return redirect(
        positions.share(table, request.user, int(at), given.get("caption", ""), **choices)
    )


@require_safe
@never_cache
def shared_position(request: HttpRequest, position_id: str) -> HttpResponse:
    """A question does not lead to its match, whose id may be an invitation."""
    shared = _found(request, position_id)
    if not shared.asks:
        return redirect(
            strangers.path_to(shared.match, "replay", at=str(shared.seq), shared=shared.pk)
        )
    question, title = positions.question_of(shared), gettext("What would you play?")
    about = shared.caption or gettext("Choose a move, and then see the one that was made.")
    context = {
        **caption_for(request, shared),
        "question": question,
        "preview": previews.of_question(shared.match.rules, title, about, question["view"]),
    }
    return render(request, "sharing/question.html", context)


@action(then="home")
def delete(request: SignedInRequest, position_id: str) -> None:
    if request.user.shared_positions.filter(pk=position_id).delete()[0]:
        messages.success(request, gettext("The link no longer works."))


@login_required
def report(request: SignedInRequest, position_id: str) -> HttpResponse:
    shared = _found(request, position_id)
    send = partial(reports.report_caption, request.user, shared)
    return report_page(
        request,
        "moderation/report_text.html",
        {"place": shared},
        send,
        then=shared.get_absolute_url(),
    )


def caption_for(request: HttpRequest, shared: SharedPosition) -> dict[str, object]:
    """Gives the context of `sharing/caption.html`."""
    return {"shared": shared, "shared_link": outside_address(request, shared.get_absolute_url())}


def _found(request: HttpRequest, position_id: str) -> SharedPosition:
    with or_404():
        return positions.find(position_id, signed_in(request))
